// The count on a device: `place` lists the first quarter of a colour, `search` completes each of its placements on
// the second quarter and tallies the columns taken, and `multiply` adds up white times black.
//
// Every thread backtracks on its own, but in a loop with no nesting that places exactly one queen a turn. So the
// threads of a warp run the same instructions whatever their depths. A quarter has 16 columns at most, and a
// colour 32 diagonals of each direction.

// A node of the search. The diagonals are rotated so that bit j is that through column j of the next row.
typedef uint4 Node;
#define CANDIDATES x  // the free squares of that row that have not been tried
#define OPEN y        // the columns without a queen, and above them 5 for each queen placed
#define SUMS z
#define DIFFERENCES w

#define COLUMNS 0xffffu
#define ONE_QUEEN (5u << 16)
#define ONE_OF_EACH_BYTE 256

// The order in which the rows of a quarter are filled.
typedef struct {
    ulong turns;       // five bits for each row: by how much the diagonals rotate after it
    uint sum;          // the diagonals through the first square of the first row
    uint difference;
} Route;

static uint rotate_right(uint bits, uint by) { return rotate(bits, -by); }

static uint free_squares(Node node) { return node.OPEN & ~(node.SUMS | node.DIFFERENCES) & COLUMNS; }

static Node with_queen(Node node, uint queen, ulong turns) {
    uint turn = (uint)(turns >> (node.OPEN >> 16));
    node.OPEN += ONE_QUEEN - queen;
    node.SUMS = rotate_right(node.SUMS | queen, turn);
    node.DIFFERENCES = rotate(node.DIFFERENCES | queen, turn);
    node.CANDIDATES = free_squares(node);
    return node;
}

// Places the first candidate. A node is stacked only while it has others, so going back takes one step. The stacks of
// the threads are interleaved, and so meet no bank conflict.
static Node descend(Node node, ulong turns, local Node *stacks, uint *top) {
    uint queen = node.CANDIDATES & -node.CANDIDATES;
    node.CANDIDATES ^= queen;
    if (node.CANDIDATES) {
        stacks[*top] = node;
        *top += (uint)get_local_size(0);
    }
    return with_queen(node, queen, turns);
}

// The placements of one set of rows on one set of columns.
typedef struct {
    Route route;  // it ends where the diagonals have their own numbers again
    uint columns;
    uint start;   // of its placements
} Group;

// A work-group takes a group. It counts the placements, and if `storing` it also lists their diagonals.
kernel void place(uint first_group, global const Group *groups, uint queens, uint storing, global uint *counts,
                  global uint2 *placements, local Node *stacks) {
    local uint found;
    uint thread = get_local_id(0), threads = get_local_size(0), number = first_group + get_group_id(0);
    Group group = groups[number];
    if (thread == 0) found = 0;
    barrier(CLK_LOCAL_MEM_FENCE);

    // A task is a choice of columns for the first two rows.
    uint given = min(queens, 2u);
    for (uint task = thread; task < 1u << 4 * given; task += threads) {
        Node node = (Node)(group.columns, group.columns, 0, 0);
        uint row = 0, top = thread;
        for (; row < given; row++) {
            uint queen = node.CANDIDATES & 1u << (task >> 4 * row & 15);
            if (!queen) break;
            node = with_queen(node, queen, group.route.turns);
        }
        if (row < given) continue;
        for (;;) {
            if (node.OPEN >= queens * ONE_QUEEN) {
                uint index = atomic_inc(&found);
                if (storing) placements[group.start + index] = (uint2)(node.SUMS, rotate(node.DIFFERENCES, group.route.difference));
            }
            if (!node.CANDIDATES) {
                if (top == thread) break;
                node = stacks[top -= threads];
            }
            node = descend(node, group.route.turns, stacks, &top);
        }
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    if (thread == 0) counts[number] = found;
}

// A group of the first quarter, with a set of rows of the second.
typedef struct {
    Route route;
    uint start;       // the group's placements
    uint placements;
    uint factors;     // where its factors go in the table
    uint unused;
} Job;

// A work-group takes a job. `ranks` numbers the sets of open columns, by a share for each of their two bytes. The tally
// has room for the ranks from `least_rank`, and `wanted` is the rank of each factor that the table takes.
kernel void search(uint first_job, global const Job *jobs, global const uint2 *placements, uint queens, uint columns,
                   global const ushort *ranks, uint least_rank, uint tally_size, global const ushort *wanted,
                   uint factors, global uint *table, local uint *tally, local Node *stacks) {
    local ushort rank[2 * ONE_OF_EACH_BYTE];
    local uint next_task;
    uint thread = get_local_id(0), threads = get_local_size(0);
    Job job = jobs[first_job + get_group_id(0)];
    for (uint at = thread; at < 2 * ONE_OF_EACH_BYTE; at += threads) rank[at] = ranks[at];
    for (uint at = thread; at < tally_size; at += threads) tally[at] = queens ? 0 : job.placements;
    if (thread == 0) next_task = 0;
    barrier(CLK_LOCAL_MEM_FENCE);

    // A task is a placement with every 1st, 2nd, 4th or 8th column of the first row. With some 16 tasks for each
    // thread, all end at about the same time.
    uint cuts = 0;
    while (cuts < 3 && job.placements << cuts < 16 * threads) cuts++;
    uint tasks = queens ? job.placements << cuts : 0, comb = COLUMNS / ((1u << (1u << cuts)) - 1);
    uint top = thread, full = queens * ONE_QUEEN;
    Node node = (Node)(0);
    for (;;) {
        if (!node.CANDIDATES) {
            if (top != thread) {
                node = stacks[top -= threads];
            } else {
                uint task = atomic_inc(&next_task);
                if (task >= tasks) break;
                uint2 used = placements[job.start + (task >> cuts)];
                node = (Node)(0, columns, rotate_right(used.x, job.route.sum), rotate_right(used.y, job.route.difference));
                node.CANDIDATES = free_squares(node) & comb << (task & ((1u << cuts) - 1));
            }
        }
        if (node.CANDIDATES) {
            node = descend(node, job.route.turns, stacks, &top);
            if (node.OPEN >= full) {
                uint at = rank[node.OPEN & 255] + rank[ONE_OF_EACH_BYTE + (node.OPEN >> 8 & 255)] - least_rank;
                if (at < tally_size) atomic_inc(&tally[at]);
                node.CANDIDATES = 0;
            }
        }
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    for (uint factor = thread; factor < factors; factor += threads) {
        uint at = wanted[factor] - least_rank;
        if (at < tally_size) table[job.factors + factor] = tally[at];
    }
}

typedef struct {
    uint white;    // where its factors start in each table
    uint black;
    uint key;
    uint weights;  // a byte for each of: no tie, a tie of the even columns, of the odd columns, of both
} RowTerm;

// A work-group takes the terms of one choice of rows. `even_columns` has the key and the images of each run of the
// columns, and `odd_keys` the key of each column within a run.
kernel void multiply(uint first_row, global const RowTerm *rows, global const uint2 *even_columns, uint runs,
                     global const uint *odd_keys, uint run_length, global const uint *white_columns,
                     global const uint *black_columns, global const uint *white, global const uint *black,
                     global ulong *sums, local ulong *shares) {
    uint thread = get_local_id(0), threads = get_local_size(0), number = first_row + get_group_id(0);
    RowTerm row = rows[number];
    ulong sum = 0;
    for (uint odd = thread; odd < run_length; odd += threads) {
        uint odd_key = odd_keys[odd];
        for (uint run = 0; run < runs && odd_key >= row.key; run++) {
            uint2 even = even_columns[run];
            uint ties = (even.x == row.key) + 2 * (odd_key == row.key), column = run * run_length + odd;
            uint weight = even.x < row.key ? 0 : even.y * (row.weights >> 8 * ties & 255);
            sum += (ulong)white[row.white + white_columns[column]] * black[row.black + black_columns[column]] * weight;
        }
    }
    shares[thread] = sum;
    barrier(CLK_LOCAL_MEM_FENCE);
    if (thread == 0) {
        for (uint other = 1; other < threads; other++) sum += shares[other];
        sums[number] = sum;
    }
}
