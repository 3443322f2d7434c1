// Scoring, climbing and searching where there are too many states to try. The CPU's versions, which
// give the reasons, are model/parameters.rs, hfm/fast/climb.rs and hfm/fast/search.rs.

// After the projections come these tables.
fn field_at(column: u32, row: u32) -> u32 {
    return at(PROJECTIONS + 1u + job.features + column, row);
}

fn slope_at(feature: u32, row: u32) -> u32 {
    return field_at(job.columns + feature, row);
}

fn centre_at(feature: u32, row: u32) -> u32 {
    return slope_at(job.features + feature, row);
}

fn factor_at(i: u32, k: u32, row: u32) -> u32 {
    return centre_at(job.features + triangle_row(i) + k, row);
}

fn beam_cost_at(place: u32, row: u32) -> u32 {
    return factor_at(job.features, place, row);
}

fn beam_at(place: u32, row: u32) -> u32 {
    return at(TRIED + 1u + place, row);
}

// A climb comes after any shortlist has been scored, so it can use the room of the beam and the centre.
fn summit_at(row: u32) -> u32 {
    return beam_at(0u, row);
}

fn lead_at(row: u32) -> u32 {
    return centre_at(0u, row);
}

const MAX_DETOUR = 3u;
const MAX_SETBACK = 6.0;

// The values of `job.source`.
const FROM_NOTHING = 0u;
const FROM_GIVEN = 1u;
const FROM_BEST = 2u;
const FROM_BEAM = 3u;
const FROM_SUMMIT = 4u;

// Chooses the state to try next. The empty state and the given one also start the row's scores afresh.
@compute @workgroup_size(64)
fn take(@builtin(global_invocation_id) invocation: vec3u) {
    let id = in_whole(invocation);
    let row = id.x;
    if row >= job.rows {
        return;
    }
    var state = vec4u(0u);
    switch job.source {
        case FROM_GIVEN: { state = given[job.first_row + row]; }
        case FROM_BEST: { state = states[at(BEST_STATE, row)]; }
        case FROM_BEAM: { state = states[beam_at(job.beam_place, row)]; }
        case FROM_SUMMIT: { state = states[summit_at(row)]; }
        default: {}
    }
    states[at(TRIED, row)] = state;
    if job.source == FROM_GIVEN || job.source == FROM_BEST {
        states[summit_at(row)] = state;
        work[lead_at(row)] = 0.0;
    }
    work[at(SETTLED, row)] = 0.0;
    if job.source == FROM_NOTHING || job.source == FROM_GIVEN {
        work[at(BEST, row)] = IMPOSSIBLE;
        work[at(MASS, row)] = 0.0;
    }
}

// id.y is the column.
@compute @workgroup_size(64)
fn fields(@builtin(global_invocation_id) invocation: vec3u) {
    let id = in_whole(invocation);
    if id.x < job.rows && work[at(SETTLED, id.x)] == 0.0 {
        work[field_at(id.y, id.x)] = select(field_of(states[at(TRIED, id.x)], id.y), ALWAYS_OFF, is_missing(job.first_row + id.x, id.y));
    }
}

// Scores the tried state, and adds it to the row's sum unless it is the best state, which is there already.
@compute @workgroup_size(64)
fn log_likelihood(@builtin(global_invocation_id) invocation: vec3u) {
    let id = in_whole(invocation);
    let row = id.x;
    if row >= job.rows {
        return;
    }
    let state = states[at(TRIED, row)];
    var score = job.prior_weight * log_prior(state);
    for (var column = 0u; column < job.columns; column++) {
        let field = work[field_at(column, row)];
        score += cell(job.first_row + row, column) * field - softplus(field);
    }
    let best = work[at(BEST, row)];
    let mass = work[at(MASS, row)];
    if mass > 0.0 && all(state == states[at(BEST_STATE, row)]) {
        return;
    }
    let share = exp(-min(abs(score - best), NEGLIGIBLE));
    work[at(MASS, row)] = select(mass + share, mass * share + 1.0, score > best);
    if score > best {
        work[at(BEST, row)] = score;
        states[at(BEST_STATE, row)] = state;
    }
}

// What flipping feature id.y adds to log p(x, s).
@compute @workgroup_size(64)
fn flip_gain(@builtin(global_invocation_id) invocation: vec3u) {
    let id = in_whole(invocation);
    let row = id.x;
    if row >= job.rows || work[at(SETTLED, row)] != 0.0 {
        return;
    }
    let state = states[at(TRIED, row)];
    let sign = select(1.0, -1.0, has(state, id.y));
    var sum = sign * gain(row, id.y) + log_prior(state ^ only(id.y)) - log_prior(state);
    for (var column = 0u; column < job.columns; column++) {
        let field = work[field_at(column, row)];
        sum += softplus(field) - softplus(field + sign * weight(id.y, column));
    }
    work[slope_at(id.y, row)] = sum;
}

// One flip of equations::climb. The tried state is the walker, and the best of its climb is kept apart.
@compute @workgroup_size(64)
fn climb(@builtin(global_invocation_id) invocation: vec3u) {
    let id = in_whole(invocation);
    let row = id.x;
    if row >= job.rows || work[at(SETTLED, row)] != 0.0 {
        return;
    }
    var walker = states[at(TRIED, row)];
    var detour = walker ^ states[summit_at(row)];
    var best = IMPOSSIBLE;
    var flip = vec4u(0u);
    for (var feature = 0u; feature < job.features; feature++) {
        if work[slope_at(feature, row)] > best && !has(detour, feature) {
            best = work[slope_at(feature, row)];
            flip = only(feature);
        }
    }
    walker ^= flip;
    detour ^= flip;
    var lead = work[lead_at(row)] + best;
    if lead > 1e-4 {
        states[summit_at(row)] = walker;
        detour = vec4u(0u);
        lead = 0.0;
    }
    states[at(TRIED, row)] = walker;
    work[lead_at(row)] = lead;
    work[at(SETTLED, row)] = f32(dot(countOneBits(detour), vec4u(1u)) >= MAX_DETOUR || lead < -MAX_SETBACK);
}

// The slope along a feature, and the curvature between it and another.
fn derivatives(row: u32, feature: u32, other: u32) -> vec2f {
    var sums = vec2f(gain(row, feature), 0.0);
    for (var column = 0u; column < job.columns; column++) {
        let chance = sigmoid(work[field_at(column, row)]);
        sums += chance * weight(feature, column) * vec2f(-1.0, (1.0 - chance) * weight(other, column));
    }
    return sums;
}

// One Newton step along `job.feature`.
@compute @workgroup_size(64)
fn relax(@builtin(global_invocation_id) invocation: vec3u) {
    let id = in_whole(invocation);
    let row = id.x;
    if row >= job.rows {
        return;
    }
    let old = select(work[centre_at(job.feature, row)], 0.0, job.relaxation_pass == 0u);
    let sums = derivatives(row, job.feature, job.feature);
    let step = sums.x / (sums.y + 1e-6);
    let centre = clamp(old + select(clamp(step, -0.5, 0.5), 0.0, abs(step) < 0.02), 0.0, 1.0);
    work[centre_at(job.feature, row)] = centre;
    for (var column = 0u; column < job.columns && centre != old; column++) {
        work[field_at(column, row)] += (centre - old) * weight(job.feature, column);
    }
}

fn stiffness(slope: f32) -> f32 {
    return 1.0 + 2.0 * abs(slope);
}

// id.y is the place in the triangle.
@compute @workgroup_size(64)
fn curvature(@builtin(global_invocation_id) invocation: vec3u) {
    let id = in_whole(invocation);
    if id.x >= job.rows {
        return;
    }
    let pair = triangle_place(id.y);
    var sums = derivatives(id.x, pair.x, pair.y);
    if pair.x == pair.y {
        work[slope_at(pair.x, id.x)] = sums.x;
        sums.y += stiffness(sums.x);
    }
    work[factor_at(pair.x, pair.y, id.x)] = sums.y;
}

// Tries `job.feature` on and off in each state of the beam, and keeps the best `beam_width` of the results.
@compute @workgroup_size(64)
fn shortlist(@builtin(global_invocation_id) invocation: vec3u) {
    let id = in_whole(invocation);
    let row = id.x;
    let i = job.feature;
    if row >= job.rows {
        return;
    }
    if i + 1u == job.features {
        states[beam_at(0u, row)] = vec4u(0u);
        work[beam_cost_at(0u, row)] = 0.0;
    }
    let slope = work[slope_at(i, row)];
    let linear = slope + stiffness(slope) * (0.5 - work[centre_at(i, row)]);
    for (var place = 0u; place < job.beam_count; place++) {
        let state = states[beam_at(place, row)];
        let cost = work[beam_cost_at(place, row)];
        var off = 0.0;
        for (var k = i; k < job.features; k++) {
            off += work[factor_at(k, i, row)] * (f32(has(state, k)) - work[centre_at(k, row)]);
        }
        let on = off + work[factor_at(i, i, row)];
        let level_cost = select(0.0, job.g * f32(i), all(state == vec4u(0u)));
        work[beam_cost_at(place, row)] = cost + off * off / 2.0;
        work[beam_cost_at(job.beam_count + place, row)] = cost + on * on / 2.0 - linear + level_cost;
        states[beam_at(job.beam_count + place, row)] = state | only(i);
    }
    // Each state past the end takes the place of the worst within, if it is better.
    for (var place = job.beam_width; place < 2u * job.beam_count; place++) {
        var worst = 0u;
        for (var other = 1u; other < job.beam_width; other++) {
            worst = select(worst, other, work[beam_cost_at(other, row)] > work[beam_cost_at(worst, row)]);
        }
        if work[beam_cost_at(place, row)] < work[beam_cost_at(worst, row)] {
            work[beam_cost_at(worst, row)] = work[beam_cost_at(place, row)];
            states[beam_at(worst, row)] = states[beam_at(place, row)];
        }
    }
}
