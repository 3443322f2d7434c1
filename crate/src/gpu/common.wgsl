// What every shader shares. No invocation waits for another or loops for long, since some drivers
// cut a shader short after 65,535 loop iterations, so the host splits the work over many dispatches.

struct Job {
    // The rows that this dispatch works on, which begin at `first_row` of the data.
    rows: u32,
    first_row: u32,
    // The size of the model.
    columns: u32,
    features: u32,
    // The words in a row of `cells`, which holds packed bits unless `fractional` is 1.
    stride: u32,
    fractional: u32,
    // The words in a row of `missing`, or 0 if no cell is missing.
    missing_stride: u32,
    // The prior's coupling and log Z.
    g: f32,
    log_z: f32,
    // The exact E-step: the states to try, and whether to sum their probabilities (1) or not (0).
    first_state: u32,
    state_count: u32,
    with_marginal: u32,
    // Trying one state: where it comes from, its place if that is the beam, and the weight of its prior (1
    // or 0).
    source: u32,
    beam_place: u32,
    prior_weight: f32,
    // The search: the feature to work on, the pass of the relaxation, and how many states the beam has and
    // may have.
    feature: u32,
    relaxation_pass: u32,
    beam_count: u32,
    beam_width: u32,
    // A Cholesky factorisation: the row to work out, the line of `work` on which the matrix starts, and
    // what to add to its diagonal.
    factor_row: u32,
    factor_line: u32,
    diagonal: f32,
    // Newton's method: how many rows of the data to sum, the ridge, and the gain below which a column has
    // converged.
    summed_rows: u32,
    ridge: f32,
    min_gain: f32,
    // An epoch or an assignment: the stretch of `order` to work on.
    first_place: u32,
    place_count: u32,
    // An epoch: the size of a mini-batch, the factor on each row's gradient, and the factor on the
    // parameters at the end.
    batch_size: u32,
    rate: f32,
    shrinkage: f32,
    // A Hamming Machine: 1 for the minimal kind.
    minimal: u32,
    // Where this part of a dispatch begins, when it has been split to keep it short.
    first_x: u32,
    first_y: u32,
}

@group(0) @binding(0) var<uniform> job: Job;
@group(0) @binding(1) var<storage, read> cells: array<u32>;
@group(0) @binding(2) var<storage, read> missing: array<u32>;
// The state of each row of the data, and the rows in a random order.
@group(0) @binding(3) var<storage, read> given: array<vec4u>;
@group(0) @binding(4) var<storage, read> order: array<u32>;
// The bias, then the weights of each feature.
@group(0) @binding(5) var<storage, read_write> terms: array<f32>;
// Tables with one column for each of the job's rows, so that neighbouring invocations read neighbouring
// addresses. A "line" is one row of such a table.
@group(0) @binding(6) var<storage, read_write> work: array<f32>;
@group(0) @binding(7) var<storage, read_write> states: array<vec4u>;
@group(0) @binding(8) var<storage, read_write> counts: array<atomic<u32>>;

// WGSL has no infinity.
const IMPOSSIBLE = -1e30;
const NEGLIGIBLE = 30.0;
// The field of a missing cell, which is then never on.
const ALWAYS_OFF = -1e4;

fn at(line: u32, row: u32) -> u32 {
    return line * job.rows + row;
}

// The first lines of `work`: the best score so far, the sum of exp(score - best), and whether the row is settled.
const BEST = 0u;
const MASS = 1u;
const SETTLED = 2u;
// Then x . a and each x . w.
const PROJECTIONS = 3u;
// The first lines of `states`: the best so far, and the one being tried.
const BEST_STATE = 0u;
const TRIED = 1u;

fn cell(row: u32, column: u32) -> f32 {
    if job.fractional == 1u {
        return bitcast<f32>(cells[row * job.stride + column]);
    }
    return f32((cells[row * job.stride + column / 32u] >> (column % 32u)) & 1u);
}

fn is_missing(row: u32, column: u32) -> bool {
    return job.missing_stride > 0u && ((missing[row * job.missing_stride + column / 32u] >> (column % 32u)) & 1u) == 1u;
}

fn weight(feature: u32, column: u32) -> f32 {
    return terms[(feature + 1u) * job.columns + column];
}

fn gain(row: u32, feature: u32) -> f32 {
    return work[at(PROJECTIONS + 1u + feature, row)];
}

fn only(feature: u32) -> vec4u {
    return select(vec4u(0u), vec4u(1u << (feature % 32u)), vec4u(0u, 1u, 2u, 3u) == vec4u(feature / 32u));
}

fn has(state: vec4u, feature: u32) -> bool {
    return any((state & only(feature)) != vec4u(0u));
}

// Whether a state uses a term: the bias, or a feature counted from 1.
fn uses(state: vec4u, term: u32) -> bool {
    return term == 0u || has(state, term - 1u);
}

fn log_prior(state: vec4u) -> f32 {
    let tops = select(vec4u(0u), firstLeadingBit(state) + vec4u(0u, 32u, 64u, 96u), state != vec4u(0u));
    return -job.g * f32(max(max(tops.x, tops.y), max(tops.z, tops.w))) - job.log_z;
}

fn field_of(state: vec4u, column: u32) -> f32 {
    var field = terms[column];
    for (var word = 0u; 32u * word < job.features; word++) {
        for (var rest = state[word]; rest != 0u; rest &= rest - 1u) {
            field += weight(32u * word + firstTrailingBit(rest), column);
        }
    }
    return field;
}

fn softplus(field: f32) -> f32 {
    return max(field, 0.0) + log(1.0 + exp(-min(abs(field), 60.0)));
}

fn sigmoid(field: f32) -> f32 {
    return 1.0 / (1.0 + exp(-clamp(field, -60.0, 60.0)));
}

fn triangle_row(row: u32) -> u32 {
    return row * (row + 1u) / 2u;
}

// The row and the column of a place in a lower triangle.
fn triangle_place(place: u32) -> vec2u {
    let row = u32((sqrt(8.0 * f32(place) + 2.0) - 1.0) / 2.0);
    return vec2u(row, place - triangle_row(row));
}

// x . a or one x . w, for one row. id.y is the term.
@compute @workgroup_size(64)
fn project(@builtin(global_invocation_id) invocation: vec3u) {
    let id = in_whole(invocation);
    if id.x >= job.rows {
        return;
    }
    var sum = 0.0;
    for (var index = 0u; index < job.stride; index++) {
        var word = cells[(job.first_row + id.x) * job.stride + index];
        if job.fractional == 1u {
            sum += bitcast<f32>(word) * terms[id.y * job.columns + index];
            continue;
        }
        for (; word != 0u; word &= word - 1u) {
            sum += terms[id.y * job.columns + 32u * index + firstTrailingBit(word)];
        }
    }
    work[at(PROJECTIONS + id.y, id.x)] = sum;
}

// Works out one row of the Cholesky factor of each matrix, in place.
@compute @workgroup_size(64)
fn factorise(@builtin(global_invocation_id) invocation: vec3u) {
    let id = in_whole(invocation);
    if id.x >= job.rows {
        return;
    }
    let own = job.factor_line + triangle_row(job.factor_row);
    for (var k = 0u; k <= job.factor_row; k++) {
        let other = job.factor_line + triangle_row(k);
        let entry = work[at(own + k, id.x)];
        var rest = entry;
        for (var m = 0u; m < k; m++) {
            rest -= work[at(own + m, id.x)] * work[at(other + m, id.x)];
        }
        if k < job.factor_row {
            work[at(own + k, id.x)] = rest / work[at(other + k, id.x)];
        } else {
            work[at(own + k, id.x)] = sqrt(max(rest, 0.0) + 1e-5 * entry + job.diagonal);
        }
    }
}

// An invocation's place in the whole of a split dispatch.
fn in_whole(invocation: vec3u) -> vec2u {
    return invocation.xy + vec2u(job.first_x, job.first_y);
}
