//! Turning each of the HFM's tasks into dispatches, and their results into its outcome.

use super::device::Device;
use super::program::{Job, Program, Slot};
use super::resident::{Inputs, Resident, job_for};
use crate::data::bits;
use crate::hfm::batch::RowScore;
use crate::hfm::task::{Fitted, Kind, Outcome, Task};
use crate::hfm::{MOST_FLIPS, NEWTON_TOLERANCE, Parameters, RELAXATION_PASSES, State, at_once};
use crate::math::{log, triangle_row};
use std::ops::Range;

/// Well under the 65,535 rounds after which some drivers cut a shader short.
const MOST_ROUNDS: usize = 40_000;
const STATES_IN_A_DISPATCH: usize = 4096;
const ROWS_IN_A_DISPATCH: usize = 1 << 16;
const ROWS_IN_A_SUM: usize = 2048;
const NEWTON_ITERATIONS: usize = 8;
pub const WIDEST_BEAM: u32 = 64;

/// The lines of `work` and `states`, as `common.wgsl` lays them out.
const SETTLED: usize = 2;
const PROJECTIONS: usize = 3;
const BEAM: usize = 2;

/// What the `take` shader can be asked for.
enum Take {
    Empty,
    Given,
    Leader,
    Beam,
}

fn pieces(length: usize, size: usize) -> impl Iterator<Item = Range<usize>> {
    (0..length).step_by(size).map(move |start| start..length.min(start + size))
}

/// The words of `work` that an assignment needs.
pub fn assignment_words(task: &Task) -> usize {
    let (data, block) = (task.batch.data, at_once::block_size(task));
    (PROJECTIONS + 1 + task.batch.parameters.features()) * data.rows() + (data.columns() + block) * block
}

pub struct Plan<'a> {
    task: &'a Task<'a>,
    job: Job,
    features: usize,
    /// The most words in a buffer.
    room: usize,
    /// How many rows are in hand at once.
    chunk: usize,
}

impl<'a> Plan<'a> {
    pub fn record(task: &'a Task, device: &Device, resident: &mut Resident, program: &mut Program) -> Self {
        let (batch, features) = (task.batch, task.batch.parameters.features());
        let (g, log_z) = (batch.prior.g() as f32, batch.prior.log_partition() as f32);
        let job = Job { features: features as u32, g, log_z, value: 1.0, ..job_for(batch.data) };
        let mut plan = Self { task, job, features, room: device.max_bytes / 4, chunk: 0 };
        let (work, states) = plan.make_room();
        let order: Vec<u32> = task.order.iter().map(|&row| row as u32).collect();
        let terms = [batch.parameters.bias(), &batch.parameters.weights()].concat();
        let inputs = Inputs {
            given: bytemuck::cast_slice(task.states),
            order: &order,
            terms: &terms,
            work,
            states,
            counts: 0,
        };
        program.bind(resident.bindings(device, batch.data, inputs));
        match task.kind {
            Kind::Assign => plan.assignment_costs(program),
            Kind::Newton => plan.newton(program),
            Kind::Epoch => plan.epoch(program),
            Kind::Best | Kind::Climb => {}
        }
        if matches!(task.kind, Kind::Newton | Kind::Epoch) {
            program.keep(Slot::Terms, 0..terms.len());
        }
        for rows in pieces(batch.data.rows(), plan.chunk).filter(|_| task.kind != Kind::Assign) {
            plan.score(program, job.on(rows.clone()));
            program.keep(Slot::States, 0..4 * rows.len());
            program.keep(Slot::Work, 0..2 * rows.len());
        }
        plan
    }

    fn columns(&self) -> usize {
        self.job.columns as usize
    }

    fn enumerates(&self) -> bool {
        self.task.kind == Kind::Best && self.task.batch.is_exact(self.task.settings)
    }

    /// A row looks up each of its missing cells for each state.
    fn states_in_a_dispatch(&self) -> usize {
        let data = self.task.batch.data;
        let most_missing = data
            .missing()
            .map_or(0, |_| (0..data.rows()).map(|row| bits::count(data.missing_in(row))).max().unwrap_or(0));
        let rounds = 4 + 2 * self.job.missing_stride as usize + most_missing as usize;
        (1 << (MOST_ROUNDS / rounds).ilog2()).clamp(16, STATES_IN_A_DISPATCH).min(1 << self.features)
    }

    fn factor_line(&self) -> usize {
        PROJECTIONS + 1 + 3 * self.features + self.columns()
    }

    /// Chooses the chunk. Returns the words that `work` and `states` need.
    fn make_room(&mut self) -> (usize, usize) {
        let (rows, beam) = (self.job.rows as usize, 2 * self.task.settings.beam as usize);
        let (work_lines, state_lines, shared) = match self.task.kind {
            Kind::Assign => (0, 0, assignment_words(self.task)),
            _ if self.enumerates() => {
                let lines = 1 + if self.job.missing_stride > 0 { self.columns() } else { 0 };
                (PROJECTIONS + 1 + self.features, BEAM, lines * self.states_in_a_dispatch())
            }
            Kind::Best => (self.factor_line() + triangle_row(self.features) + beam, BEAM + beam, 0),
            _ => (self.factor_line(), BEAM, 0),
        };
        let fitting = self.room.saturating_sub(shared) / work_lines.max(4 * state_lines).max(1);
        self.chunk = fitting.clamp(1, ROWS_IN_A_DISPATCH).min(rows);
        let size = self.features + 1;
        let newton = (PROJECTIONS + size + triangle_row(size) + 2 * ROWS_IN_A_SUM.min(rows)) * self.columns();
        let least = if self.task.kind == Kind::Newton { newton } else { 0 };
        ((self.chunk * work_lines + shared).max(least), 4 * self.chunk * state_lines)
    }

    /// Leaves each row's leading state, its score and its mass.
    fn score(&self, program: &mut Program, job: Job) {
        let (rows, features) = (job.rows as usize, self.features);
        let take = |program: &mut Program, which: Take, place: usize| {
            program.dispatch("take", job.with(which as usize, place, 0), rows, 1);
            program.dispatch("fields", job, rows, self.columns());
        };
        if matches!(self.task.kind, Kind::Newton | Kind::Epoch) {
            take(program, Take::Given, 0);
            return program.dispatch("log_conditional", Job { value: 0.0, ..job }, rows, 1);
        }
        program.dispatch("project", job, rows, features + 1);
        if self.enumerates() {
            for states in pieces(1 << features, self.states_in_a_dispatch()) {
                let job = job.with(states.start, states.len(), self.task.batch.with_marginal.into());
                program.dispatch("state_costs", job, states.len(), 1);
                program.dispatch("scan_states", job, rows, 1);
            }
            return;
        }
        if self.task.kind == Kind::Best {
            take(program, Take::Empty, 0);
            for place in 0..self.shortlist(program, job) {
                take(program, Take::Beam, place);
                program.dispatch("log_conditional", job, rows, 1);
            }
        }
        take(program, if self.task.kind == Kind::Best { Take::Leader } else { Take::Given }, 0);
        for _ in 0..MOST_FLIPS.min(2 * features) {
            program.dispatch("flip_gain", job, rows, features);
            program.dispatch("climb", job, rows, 1);
            program.dispatch("fields", job, rows, self.columns());
        }
        program.dispatch("log_conditional", job, rows, 1);
    }

    /// Returns how many states are in the beam.
    fn shortlist(&self, program: &mut Program, job: Job) -> usize {
        let (rows, features, width) = (job.rows as usize, self.features, self.task.settings.beam as usize);
        for (pass, feature) in
            (0..RELAXATION_PASSES).flat_map(|pass| (0..features).map(move |feature| (pass, feature)))
        {
            program.dispatch("relax", job.with(feature, pass, 0), rows, 1);
        }
        program.dispatch("curvature", job, rows, triangle_row(features));
        for row in 0..features {
            program.dispatch(
                "factorise",
                Job { value: 1e-6, ..job.with(row, 0, self.factor_line()) },
                rows,
                1,
            );
        }
        (0..features).rfold(1, |count, feature| {
            program.dispatch("shortlist", job.with(feature, count, width), rows, 1);
            width.min(2 * count)
        })
    }

    fn newton(&self, program: &mut Program) {
        let (rows, columns, size) = (self.job.rows as usize, self.columns(), self.features + 1);
        let (value, g) = (self.task.settings.ridge as f32, (NEWTON_TOLERANCE * rows as f64) as f32);
        let job = Job { value, g, ..self.job.on(0..columns) };
        for _ in 0..NEWTON_ITERATIONS {
            for some in pieces(rows, ROWS_IN_A_SUM) {
                let job = Job { first_row: some.start as u32, ..job.with(0, some.len(), 0) };
                program.dispatch("residual", job, columns, some.len());
                program.dispatch("moments", job, columns, size + triangle_row(size));
            }
            (0..size).for_each(|row| {
                program.dispatch("factorise", job.with(row, 0, PROJECTIONS + size), columns, 1)
            });
            program.dispatch("newton", job, columns, 1);
        }
        program.keep(Slot::Work, SETTLED * columns..(SETTLED + 1) * columns);
    }

    fn epoch(&self, program: &mut Program) {
        let (rows, (size, rate, shrink)) = (self.job.rows as usize, at_once::schedule(self.task));
        let rounds = size.div_ceil(64) * (self.features + 3) + (self.features + 1).div_ceil(64) * (size + 2);
        for some in pieces(rows, size * (MOST_ROUNDS / rounds)) {
            let job = Job { value: rate, g: if some.end == rows { shrink } else { 1.0 }, ..self.job };
            program.dispatch("epoch", job.with(some.start, some.len(), size), 1, self.columns());
        }
    }

    fn assignment_costs(&self, program: &mut Program) {
        let (rows, columns) = (self.job.rows as usize, self.columns());
        program.dispatch("project", self.job, rows, self.features + 1);
        for block in pieces(rows, at_once::block_size(self.task)) {
            let job = self.job.with(block.start, block.len(), columns);
            if job.missing_stride > 0 {
                program.dispatch("block_normalisers", job, block.len(), columns);
            }
            program.dispatch("block_costs", job, block.len(), block.len());
            let start = (PROJECTIONS + 1 + self.features) * rows + columns * block.len();
            program.keep(Slot::Work, start..start + block.len().pow(2));
        }
    }

    /// Takes its own results from the front of `words`. Gives nothing if they make no sense.
    pub fn outcome(&self, words: &mut &[u32]) -> Option<Outcome> {
        let mut take = |count: usize| words.split_off(..count);
        let floats = |words| {
            Some(bytemuck::cast_slice::<u32, f32>(words)).filter(|all| all.iter().all(|x| x.abs() < 1e20))
        };
        let (task, columns) = (self.task, self.columns());
        if task.kind == Kind::Assign {
            let blocks = pieces(task.order.len(), at_once::block_size(task));
            let costs: Vec<&[f32]> =
                blocks.map(|block| floats(take(block.len().pow(2))?)).collect::<Option<_>>()?;
            return Some(at_once::assign_by(task, &costs));
        }
        let settled = floats(take(if task.kind == Kind::Newton { columns } else { 0 })?)?;
        let fits = matches!(task.kind, Kind::Newton | Kind::Epoch);
        let terms = floats(take(if fits { (self.features + 1) * columns } else { 0 })?)?;
        let mut scores = Vec::new();
        for rows in pieces(self.job.rows as usize, self.chunk) {
            let states = take(4 * rows.len())?
                .chunks(4)
                .map(|words| words.iter().rfold(0, |state, &word| state << 32 | State::from(word)));
            let (joints, masses) = floats(take(2 * rows.len())?)?.split_at(rows.len());
            for (state, (&joint, &mass)) in states.zip(joints.iter().zip(masses)) {
                (mass >= 1.0 && crate::hfm::state::level(state) <= self.features).then_some(())?;
                scores.push(RowScore {
                    state,
                    joint: joint.into(),
                    marginal: f64::from(joint) + log(mass.into()),
                });
            }
        }
        if !fits {
            return Some(Outcome::Scores(scores));
        }
        Some(Outcome::Fitted(Fitted {
            parameters: Parameters::try_from((terms[..columns].to_vec(), terms[columns..].to_vec())).ok()?,
            conditional: scores.iter().map(|score| score.joint).sum::<f64>() / scores.len() as f64,
            converged: settled.iter().all(|&flag| flag == 1.0),
            targets: None,
        }))
    }
}
