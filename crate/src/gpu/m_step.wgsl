// The M-step. The CPU's versions, which give the reasons, are regression.rs and at_once.rs in hfm/fast/.
// For Newton's method `job.rows` counts the data's columns, so that `factorise` serves here too.

// After the line that says whether a column is settled come its gradient and its curvature, and
// then the residuals and variances of `summed_rows` rows of the data.
const GRADIENT = PROJECTIONS;

fn curvature_line() -> u32 {
    return GRADIENT + job.features + 1u;
}

fn response_at(line: u32, column: u32) -> u32 {
    return at(curvature_line() + triangle_row(job.features + 1u) + line, column);
}

fn is_open(column: u32) -> bool {
    return column < job.columns && work[at(SETTLED, column)] == 0.0;
}

// id.y is the row.
@compute @workgroup_size(64)
fn residual(@builtin(global_invocation_id) invocation: vec3u) {
    let id = in_whole(invocation);
    if !is_open(id.x) {
        return;
    }
    let row = job.first_row + id.y;
    let chance = select(sigmoid(field_of(given[row], id.x)), 0.0, is_missing(row, id.x));
    work[response_at(2u * id.y, id.x)] = cell(row, id.x) - chance;
    work[response_at(2u * id.y + 1u, id.x)] = chance * (1.0 - chance);
}

// id.y is a term of the gradient or, after those, a place in the curvature.
@compute @workgroup_size(64)
fn moments(@builtin(global_invocation_id) invocation: vec3u) {
    let id = in_whole(invocation);
    if !is_open(id.x) {
        return;
    }
    let second = id.y > job.features;
    let pair = select(vec2u(id.y), triangle_place(max(id.y, job.features + 1u) - job.features - 1u), second);
    var sum = 0.0;
    for (var row = 0u; row < job.summed_rows; row++) {
        let state = given[job.first_row + row];
        if uses(state, pair.x) && uses(state, pair.y) {
            sum += work[response_at(2u * row + u32(second), id.x)];
        }
    }
    work[at(GRADIENT + id.y, id.x)] = select(work[at(GRADIENT + id.y, id.x)], 0.0, job.first_row == 0u) + sum;
}

// Solves for one column's Newton step, cuts it to a safe length, and takes it.
@compute @workgroup_size(64)
fn newton(@builtin(global_invocation_id) invocation: vec3u) {
    let id = in_whole(invocation);
    let column = id.x;
    if !is_open(column) {
        return;
    }
    var expected = 0.0;
    for (var i = 0u; i <= job.features; i++) {
        let line = curvature_line() + triangle_row(i);
        var rest = work[at(GRADIENT + i, column)] - job.ridge * terms[i * job.columns + column];
        for (var k = 0u; k < i; k++) {
            rest -= work[at(line + k, column)] * work[at(GRADIENT + k, column)];
        }
        rest /= work[at(line + i, column)];
        work[at(GRADIENT + i, column)] = rest;
        expected += rest * rest / 2.0;
    }
    var max_change = vec2f(0.0);
    for (var done = 0u; done <= job.features; done++) {
        let i = job.features - done;
        let line = curvature_line() + triangle_row(i);
        let change = work[at(GRADIENT + i, column)] / work[at(line + i, column)];
        work[at(GRADIENT + i, column)] = change;
        for (var k = 0u; k < i; k++) {
            work[at(GRADIENT + k, column)] -= work[at(line + k, column)] * change;
        }
        max_change += max(vec2f(change, -change), vec2f(select(0.0, IMPOSSIBLE, i == 0u)));
    }
    let longest = max(max_change.x, max_change.y);
    let safe = max(1.5, log(1.0 + longest));
    for (var i = 0u; i <= job.features; i++) {
        terms[i * job.columns + column] += safe / max(longest, safe) * work[at(GRADIENT + i, column)];
    }
    work[at(SETTLED, column)] = f32(expected * min(longest * longest, 1.0) <= job.min_gain);
}

var<workgroup> own_terms: array<f32, 129>;
var<workgroup> residuals: array<f32, 1000>;

// One workgroup takes column group.y through the job's mini-batches.
@compute @workgroup_size(64)
fn epoch(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) lane: u32) {
    let column = job.first_y + group.y;
    for (var term = lane; term <= job.features; term += 64u) {
        own_terms[term] = terms[term * job.columns + column];
    }
    for (var first = job.first_place; first < job.first_place + job.place_count; first += job.batch_size) {
        let size = min(job.batch_size, job.first_place + job.place_count - first);
        workgroupBarrier();
        for (var place = lane; place < size; place += 64u) {
            let row = order[first + place];
            let state = given[row];
            var field = 0.0;
            for (var term = 0u; term <= job.features; term++) {
                field += select(0.0, own_terms[term], uses(state, term));
            }
            residuals[place] = select(cell(row, column) - sigmoid(field), 0.0, is_missing(row, column));
        }
        workgroupBarrier();
        for (var term = lane; term <= job.features; term += 64u) {
            var sum = 0.0;
            for (var place = 0u; place < size; place++) {
                sum += select(0.0, residuals[place], uses(given[order[first + place]], term));
            }
            own_terms[term] += job.rate * sum;
        }
    }
    for (var term = lane; term <= job.features; term += 64u) {
        terms[term * job.columns + column] = job.shrinkage * own_terms[term];
    }
}
