// The count on a device: `place` lists the first quarter of a colour, `search` completes each of its placements on
// the second quarter and tallies the columns taken, and `multiply` adds up white times black.
//
// Every thread backtracks on its own, but in a loop with no nesting that places one queen a turn. So the threads of
// a warp run the same instructions whatever their depths. These loops must end at the bottom alone: after a `break`,
// NVIDIA's compiler lets the threads drift apart for good. `benches/kernels.py` shows whether they rejoin.
//
// A quarter has 16 columns at most, and a colour 32 diagonals of each direction.

// A node of the search. The diagonals are rotated so that bit j is that through column j of the next row.
typedef uint4 Node;
#define CANDIDATES x  // the free squares of that row that have not been tried
#define OPEN y        // the columns without a queen, and above them 5 for each queen placed
#define SUMS z
#define DIFFERENCES w

#define COLUMNS 0xffffu
#define ONE_QUEEN (5u << 16)
#define ONE_OF_EACH_BYTE 256
// What a thread with nothing to do descends from. Its child has no queen and no candidate.
#define IDLE (Node)(0, -ONE_QUEEN, 0, 0)

// The order in which the rows of a quarter are filled.
typedef struct {
    ulong turns;       // five bits for each row: by how much the diagonals rotate after it
    uint sum;          // the diagonals through the first square of the first row
    uint difference;
} Route;

#ifdef __NV_CL_C_VERSION
// Each is one instruction. From `rotate`, NVIDIA's compiler makes two or three.
static uint rotate_left(uint bits, uint by) {
    asm("shf.l.wrap.b32 %0, %0, %0, %1;" : "+r"(bits) : "r"(by));
    return bits;
}
static uint rotate_right(uint bits, uint by) {
    asm("shf.r.wrap.b32 %0, %0, %0, %1;" : "+r"(bits) : "r"(by));
    return bits;
}
static uint turn_at(ulong turns, uint bit) {
    asm("shr.u64 %0, %0, %1;" : "+l"(turns) : "r"(bit));
    return (uint)turns;
}
#else
static uint rotate_left(uint bits, uint by) { return rotate(bits, by); }
static uint rotate_right(uint bits, uint by) { return rotate(bits, -by); }
static uint turn_at(ulong turns, uint bit) { return (uint)(turns >> bit); }
#endif

static uint free_squares(Node node) { return node.OPEN & ~(node.SUMS | node.DIFFERENCES) & COLUMNS; }

static Node with_queen(Node node, uint queen, ulong turns) {
    uint turn = turn_at(turns, node.OPEN >> 16);
    node.OPEN += ONE_QUEEN - queen;
    node.SUMS = rotate_right(node.SUMS | queen, turn);
    node.DIFFERENCES = rotate_left(node.DIFFERENCES | queen, turn);
    node.CANDIDATES = free_squares(node);
    return node;
}

// The stacks of the threads are interleaved, and so meet no bank conflict. `top` counts bytes.
#define STACKED(top) (*(local Node *)((local char *)stacks + (top)))

// Places the first candidate. A node stays stacked only while it has others, so going back takes one step.
static Node descend(Node node, ulong turns, local Node *stacks, uint *top, uint level) {
    uint queen = node.CANDIDATES & -node.CANDIDATES;
    node.CANDIDATES ^= queen;
    STACKED(*top) = node;
    if (node.CANDIDATES) *top += level;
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
    local uint found, next_task;
    uint thread = get_local_id(0), threads = get_local_size(0), number = first_group + get_group_id(0);
    Group group = groups[number];
    if (thread == 0) found = next_task = 0;
    barrier(CLK_LOCAL_MEM_FENCE);

    // A task is a choice of columns for the first two rows.
    uint given = min(queens, 2u), tasks = 1u << 4 * given, full = queens * ONE_QUEEN;
    uint level = threads * sizeof(Node), bottom = thread * sizeof(Node), top = bottom, task = 0;
    Node node = (Node)(0);
    do {
        if (!node.CANDIDATES && top != bottom) node = STACKED(top -= level);
        if (node.CANDIDATES) {
            node = descend(node, group.route.turns, stacks, &top, level);
        } else {
            task = atomic_inc(&next_task);
            node = (Node)(group.columns, group.columns, 0, 0);
            bool possible = task < tasks;
            for (uint row = 0; row < given; row++) {
                uint queen = node.CANDIDATES & 1u << (task >> 4 * row & 15);
                possible &= queen != 0;
                node = with_queen(node, queen, group.route.turns);
            }
            if (!possible) node = (Node)(0, 1, 0, 0);
        }
        // Every column has its queen.
        if (node.OPEN == full) {
            uint index = atomic_inc(&found);
            uint2 used = (uint2)(node.SUMS, rotate_left(node.DIFFERENCES, group.route.difference));
            if (storing) placements[group.start + index] = used;
        }
    } while (task < tasks);
    barrier(CLK_LOCAL_MEM_FENCE);
    if (thread == 0) counts[number] = found;
}

// Some placements of a group of the first quarter, with a set of rows of the second.
typedef struct {
    Route route;
    uint start;       // of the placements
    uint placements;
    uint factors;     // where its factors go in the table
    uint adding;      // whether an earlier launch has put those of other placements there
} Job;

// A work-group takes a job. `ranks` numbers the sets of open columns, by a share for each of their two bytes. The tally
// has room for the ranks from `least_rank`, and one counter more for all others.
// `wanted` is the rank of each factor that the table takes.
kernel void search(uint first_job, global const Job *jobs, global const uint2 *placements, uint queens, uint columns,
                   global const ushort *ranks, uint least_rank, uint tally_size, global const ushort *wanted,
                   uint factors, global uint *table, local uint *tally, local uint *rank, local Node *stacks) {
    local uint next_task;
    uint thread = get_local_id(0), threads = get_local_size(0);
    Job job = jobs[first_job + get_group_id(0)];
    // These count bytes of the tally, and the first half also takes away where it starts.
    for (uint at = thread; at < 2 * ONE_OF_EACH_BYTE; at += threads) {
        rank[at] = sizeof(uint) * (ranks[at] - (at < ONE_OF_EACH_BYTE ? least_rank : 0));
    }
    for (uint at = thread; at <= tally_size; at += threads) tally[at] = queens ? 0 : job.placements;
    if (thread == 0) next_task = 0;
    barrier(CLK_LOCAL_MEM_FENCE);

    // A task is a placement with every 1st, 2nd, 4th or 8th column of the first row. With some 16 tasks for each
    // thread, all end at about the same time.
    uint cuts = 0;
    while (cuts < 3 && job.placements << cuts < 16 * threads) cuts++;
    uint tasks = queens ? job.placements << cuts : 0, comb = COLUMNS / ((1u << (1u << cuts)) - 1);
    uint full = max(queens, 1u) * ONE_QUEEN, tally_bytes = tally_size * sizeof(uint);
    uint high = ONE_OF_EACH_BYTE - (full >> 8);
    uint level = threads * sizeof(Node), bottom = thread * sizeof(Node), top = bottom, task = 0;
    Node node = (Node)(0);
    do {
        if (!node.CANDIDATES && top != bottom) node = STACKED(top -= level);
        if (!node.CANDIDATES) {
            task = atomic_inc(&next_task);
            uint2 used = task < tasks ? placements[job.start + (task >> cuts)] : (uint2)(~0u);
            node = (Node)(0, columns, rotate_right(used.x, job.route.sum), rotate_right(used.y, job.route.difference));
            node.CANDIDATES = free_squares(node) & comb << (task & ((1u << cuts) - 1));
            if (!node.CANDIDATES) node = IDLE;
        }
        node = descend(node, job.route.turns, stacks, &top, level);
        if (node.OPEN >= full) {
            uint at = rank[node.OPEN & 255] + rank[high + (node.OPEN >> 8)];
            local uint *counter = (local uint *)((local char *)tally + min(at, tally_bytes));
            atomic_inc(counter);
            node.CANDIDATES = 0;
        }
    } while (task < tasks);
    barrier(CLK_LOCAL_MEM_FENCE);
    for (uint factor = thread; factor < factors; factor += threads) {
        uint at = wanted[factor] - least_rank;
        if (at >= tally_size) continue;
        if (job.adding) atomic_add(&table[job.factors + factor], tally[at]);
        else table[job.factors + factor] = tally[at];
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
