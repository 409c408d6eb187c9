#!/usr/bin/env bash
# Counts queens as a Slurm job array, and merges the shards when all have ended.
#
#     examples/slurm-count.sh N SHARDS FOLDER [SBATCH OPTION...]
#     examples/slurm-count.sh 26 64 q26 --cpus-per-task=16 --time=12:00:00
#     DEVICE=gpu examples/slurm-count.sh 28 64 q28 --gpus=1 --cpus-per-task=4 --time=12:00:00
#
# The result lands in FOLDER/count.json. A shard that is requeued resumes from its checkpoint, and one that
# nears its time limit requeues itself. After any failure, run the same command again: finished work is kept.
# FOLDER must be shared by the nodes. LINEFREE names the program, DEVICE who counts, and AUDIT how many units
# the merge counts again.
set -euo pipefail
export LINEFREE=${LINEFREE:-linefree}
threads=${SLURM_CPUS_PER_TASK:-${SLURM_CPUS_ON_NODE:-1}}

shard() {
    local n=$1 shards=$2 part=$(($3 + SLURM_ARRAY_TASK_ID)) split=${4:-} status=0 out_of_time=
    exec >>"shard-$part.log" 2>&1
    "$LINEFREE" queens count "$n" --shard "$part/$shards" --checkpoint "shard-$part.ckpt" \
        --threads "$threads" --device "${DEVICE:-cpu}" ${split:+--split "$split"} &
    local count=$!
    trap 'out_of_time=yes; kill "$count"' USR1
    wait "$count" || status=$?
    if [[ $out_of_time ]]; then
        wait "$count" || scontrol requeue "${SLURM_ARRAY_JOB_ID}_$SLURM_ARRAY_TASK_ID"
    else
        return "$status"
    fi
}

merge() {
    "$LINEFREE" merge . --audit "${AUDIT:-1}" --seed "$SLURM_JOB_ID" --json --threads "$threads" >count.json.draft
    mv count.json.draft count.json
}

# An index must be below MaxArraySize, and max_array_tasks may allow fewer still.
longest_array() {
    scontrol show config | grep -oE '(MaxArraySize *= *|max_array_tasks=)[0-9]+' | grep -oE '[0-9]+$' | sort -n | sed -n 1p
}

# Shards that have not begun must use the split of those that have.
split_in() {
    find "$1/" -maxdepth 1 -name 'shard-*.ckpt' -exec head -qn 1 {} + | sed -nE 's/.* split=([0-9]+) .*/\1/p' | sed -n 1p
}

submit() {
    if (($# < 3)); then
        echo "usage: $0 N SHARDS FOLDER [SBATCH OPTION...]" >&2
        exit 2
    fi
    local n=$1 shards=$2 folder=$3 longest split first array dependency=afterany
    shift 3
    # The jobs run in FOLDER, where a relative path would not find the program.
    LINEFREE=$(realpath "$(command -v "$LINEFREE")")
    mkdir -p "$folder"
    local common=(--parsable --chdir="$folder" --requeue --open-mode=append "$@")
    longest=$(longest_array) split=$(split_in "$folder")
    if ((longest < 1)); then
        echo "this cluster allows no job arrays" >&2
        exit 2
    fi
    for ((first = 1; first <= shards; first += longest)); do
        array=$(sbatch "${common[@]}" --job-name="queens-$n" --signal=B:USR1@30 --output=slurm.log \
            --array="0-$((shards - first < longest ? shards - first : longest - 1))" \
            "$0" --shard "$n" "$shards" "$first" "$split")
        dependency+=:${array%%;*}
    done
    sbatch "${common[@]}" --job-name="queens-$n-merge" --dependency="$dependency" --output=merge.log "$0" --merge
}

case ${1:-} in
--shard) shard "${@:2}" ;;
--merge) merge ;;
*) submit "$@" ;;
esac
