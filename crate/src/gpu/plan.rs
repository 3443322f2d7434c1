//! Turning each of the HFM's tasks into dispatches, and their results into its outcome.

use super::device::Device;
use super::job::Job;
use super::program::{Program, Slot};
use super::resident::{Inputs, Resident, job_for};
use super::task::{Kind, Outcome, Task};
use crate::hfm::at_once::{self, MiniBatches};
use crate::hfm::fast::{MAX_FLIPS, RELAXATION_PASSES, RowScore};
use crate::hfm::steps::{Batch, Fitted};
use crate::model::Parameters;
use crate::numerics::assignment::Costs;
use crate::numerics::cholesky::triangle_row;
use crate::numerics::math::log;
use crate::numerics::state::{State, level};
use crate::numerics::{bits, simd};
use std::ops::Range;

/// Some drivers cut a shader short after 65,535 loop iterations, so a dispatch stays under this many.
const MAX_LOOP_ITERATIONS: usize = 40_000;
const STATES_IN_A_DISPATCH: usize = 4096;
const ROWS_IN_A_DISPATCH: usize = 1 << 16;
const ROWS_IN_A_SUM: usize = 2048;
const NEWTON_ITERATIONS: usize = 8;
pub const MAX_BEAM: usize = 64;

/// The lines of `work` and `states`, as `common.wgsl` lays them out.
const SETTLED: usize = 2;
const PROJECTIONS: usize = 3;
const BEAM: usize = 2;

/// Where the `take` shader finds a state, in the order of its `FROM_` constants.
#[derive(Clone, Copy)]
enum Source {
    Nothing,
    Given,
    Best,
    Beam,
    Summit = 4,
}

fn pieces(length: usize, size: usize) -> impl Iterator<Item = Range<usize>> {
    (0..length).step_by(size).map(move |start| start..length.min(start + size))
}

/// The words of `work` that an assignment needs.
pub fn assignment_words(batch: Batch) -> usize {
    let (data, block) = (batch.data, at_once::block_size(batch));
    (PROJECTIONS + 1 + batch.parameters.features()) * data.rows() + (data.columns() + block) * block
}

pub struct Plan<'a> {
    task: Task<'a>,
    job: Job,
    features: usize,
    /// The most words in a buffer.
    room: usize,
    /// How many rows are worked on at once.
    chunk: usize,
}

impl<'a> Plan<'a> {
    pub fn record(task: Task<'a>, device: &Device, resident: &mut Resident, program: &mut Program) -> Self {
        let (batch, features) = (task.now.batch, task.now.batch.parameters.features());
        let (g, log_z) = (batch.prior.g() as f32, batch.prior.levels.log_partition() as f32);
        let job = Job { features: features as u32, g, log_z, prior_weight: 1.0, ..job_for(batch.data) };
        let mut plan = Self { task, job, features, room: device.max_bytes / 4, chunk: 0 };
        let (work, states) = plan.make_room();
        let order: Vec<u32> = task.order.iter().map(|&row| row as u32).collect();
        let terms = [batch.parameters.bias(), &batch.parameters.weights()].concat();
        let inputs = Inputs {
            given: bytemuck::cast_slice(task.now.states),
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
            program.read_back(Slot::Terms, 0..terms.len());
        }
        for rows in pieces(batch.data.rows(), plan.chunk).filter(|_| task.kind != Kind::Assign) {
            plan.score(program, job.on(rows.clone()));
            program.read_back(Slot::States, 0..4 * rows.len());
            program.read_back(Slot::Work, 0..2 * rows.len());
        }
        plan
    }

    fn columns(&self) -> usize {
        self.job.columns as usize
    }

    fn enumerates(&self) -> bool {
        self.task.kind == Kind::Best && self.task.now.batch.accuracy.lists_states
    }

    /// A row looks up each of its missing cells for each state, so missing cells leave room for fewer states.
    fn states_in_a_dispatch(&self) -> usize {
        let data = self.task.now.batch.data;
        let most_missing = data
            .missing()
            .map_or(0, |_| (0..data.rows()).map(|row| bits::count(data.missing_in(row))).max().unwrap_or(0));
        let iterations = 4 + 2 * self.job.missing_stride as usize + most_missing as usize;
        (1 << (MAX_LOOP_ITERATIONS / iterations).ilog2())
            .clamp(16, STATES_IN_A_DISPATCH)
            .min(1 << self.features)
    }

    fn factor_line(&self) -> usize {
        PROJECTIONS + 1 + 3 * self.features + self.columns()
    }

    /// Chooses the chunk. Returns the words that `work` and `states` need.
    fn make_room(&mut self) -> (usize, usize) {
        let (rows, beam) = (self.job.rows as usize, 2 * self.task.now.batch.accuracy.beam);
        let (work_lines, state_lines, shared) = match self.task.kind {
            Kind::Assign => (0, 0, assignment_words(self.task.now.batch)),
            _ if self.enumerates() => {
                let lines = 1 + if self.job.missing_stride > 0 { self.columns() } else { 0 };
                (PROJECTIONS + 1 + self.features, BEAM, lines * self.states_in_a_dispatch())
            }
            Kind::Best => (self.factor_line() + triangle_row(self.features) + beam, BEAM + beam, 0),
            _ => (self.factor_line(), BEAM + 1, 0),
        };
        let fitting = self.room.saturating_sub(shared) / work_lines.max(4 * state_lines).max(1);
        self.chunk = fitting.clamp(1, ROWS_IN_A_DISPATCH).min(rows);
        let size = self.features + 1;
        let newton = (PROJECTIONS + size + triangle_row(size) + 2 * ROWS_IN_A_SUM.min(rows)) * self.columns();
        let least = if self.task.kind == Kind::Newton { newton } else { 0 };
        ((self.chunk * work_lines + shared).max(least), 4 * self.chunk * state_lines)
    }

    /// Leaves each row's best state, its score, and the sum of exp(score − best) over the states tried.
    fn score(&self, program: &mut Program, job: Job) {
        let (rows, features) = (job.rows as usize, self.features);
        let take = |program: &mut Program, source: Source, place: usize| {
            program.dispatch("take", Job { source: source as u32, beam_place: place as u32, ..job }, rows, 1);
            program.dispatch("fields", job, rows, self.columns());
        };
        if matches!(self.task.kind, Kind::Newton | Kind::Epoch) {
            take(program, Source::Given, 0);
            return program.dispatch("log_likelihood", Job { prior_weight: 0.0, ..job }, rows, 1);
        }
        program.dispatch("project", job, rows, features + 1);
        if self.enumerates() {
            for states in pieces(1 << features, self.states_in_a_dispatch()) {
                let (first_state, state_count) = (states.start as u32, states.len() as u32);
                let job =
                    Job { first_state, state_count, with_marginal: self.task.with_marginal.into(), ..job };
                program.dispatch("state_costs", job, states.len(), 1);
                program.dispatch("scan_states", job, rows, 1);
            }
            return;
        }
        if self.task.kind == Kind::Best {
            take(program, Source::Nothing, 0);
            for place in 0..self.shortlist(program, job) {
                take(program, Source::Beam, place);
                program.dispatch("log_likelihood", job, rows, 1);
            }
        }
        take(program, if self.task.kind == Kind::Best { Source::Best } else { Source::Given }, 0);
        for _ in 0..MAX_FLIPS {
            program.dispatch("flip_gain", job, rows, features);
            program.dispatch("climb", job, rows, 1);
            program.dispatch("fields", job, rows, self.columns());
        }
        take(program, Source::Summit, 0);
        program.dispatch("log_likelihood", job, rows, 1);
    }

    /// Returns how many states are in the beam.
    fn shortlist(&self, program: &mut Program, job: Job) -> usize {
        let (rows, features, width) = (job.rows as usize, self.features, self.task.now.batch.accuracy.beam);
        for (pass, feature) in
            (0..RELAXATION_PASSES).flat_map(|pass| (0..features).map(move |feature| (pass, feature)))
        {
            program.dispatch(
                "relax",
                Job { feature: feature as u32, relaxation_pass: pass as u32, ..job },
                rows,
                1,
            );
        }
        program.dispatch("curvature", job, rows, triangle_row(features));
        for row in 0..features {
            program.dispatch(
                "factorise",
                Job { factor_row: row as u32, factor_line: self.factor_line() as u32, diagonal: 1e-6, ..job },
                rows,
                1,
            );
        }
        (0..features).rfold(1, |count, feature| {
            let job =
                Job { feature: feature as u32, beam_count: count as u32, beam_width: width as u32, ..job };
            program.dispatch("shortlist", job, rows, 1);
            width.min(2 * count)
        })
    }

    fn newton(&self, program: &mut Program) {
        let (rows, columns, size) = (self.job.rows as usize, self.columns(), self.features + 1);
        let (ridge, min_gain) = (
            self.task.now.batch.settings.ridge as f32,
            (self.task.now.batch.newton_tolerance() * rows as f64) as f32,
        );
        let job = Job {
            ridge,
            min_gain,
            diagonal: ridge,
            factor_line: (PROJECTIONS + size) as u32,
            ..self.job.on(0..columns)
        };
        for _ in 0..NEWTON_ITERATIONS {
            for some in pieces(rows, ROWS_IN_A_SUM) {
                let job = Job { first_row: some.start as u32, summed_rows: some.len() as u32, ..job };
                program.dispatch("residual", job, columns, some.len());
                program.dispatch("moments", job, columns, size + triangle_row(size));
            }
            (0..size).for_each(|row| {
                program.dispatch("factorise", Job { factor_row: row as u32, ..job }, columns, 1)
            });
            program.dispatch("newton", job, columns, 1);
        }
        program.read_back(Slot::Work, SETTLED * columns..(SETTLED + 1) * columns);
    }

    fn epoch(&self, program: &mut Program) {
        let (rows, MiniBatches { size, rate, shrinkage }) =
            (self.job.rows as usize, MiniBatches::new(self.task.now.batch));
        let iterations =
            size.div_ceil(64) * (self.features + 3) + (self.features + 1).div_ceil(64) * (size + 2);
        for some in pieces(rows, size * (MAX_LOOP_ITERATIONS / iterations)) {
            let shrinkage = if some.end == rows { shrinkage as f32 } else { 1.0 };
            let job = Job { batch_size: size as u32, rate: rate as f32, shrinkage, ..self.job };
            program.dispatch("epoch", job.at_places(some), 1, self.columns());
        }
    }

    fn assignment_costs(&self, program: &mut Program) {
        let (rows, columns) = (self.job.rows as usize, self.columns());
        program.dispatch("project", self.job, rows, self.features + 1);
        for block in pieces(rows, at_once::block_size(self.task.now.batch)) {
            let job = self.job.at_places(block.clone());
            if job.missing_stride > 0 {
                program.dispatch("block_normalisers", job, block.len(), columns);
            }
            program.dispatch("block_costs", job, block.len(), block.len());
            let start = (PROJECTIONS + 1 + self.features) * rows + columns * block.len();
            program.read_back(Slot::Work, start..start + block.len().pow(2));
        }
    }

    /// Reads the words that came back. Gives nothing if they make no sense.
    pub async fn outcome(&self, mut words: &[u32]) -> Option<Outcome> {
        let mut take = |count: usize| words.split_off(..count);
        let floats = |words| {
            Some(bytemuck::cast_slice::<u32, f32>(words)).filter(|all| all.iter().all(|x| x.abs() < 1e20))
        };
        let (task, columns) = (self.task, self.columns());
        if task.kind == Kind::Assign {
            let blocks = pieces(task.order.len(), at_once::block_size(task.now.batch));
            let costs: Vec<&[f32]> =
                blocks.map(|block| floats(take(block.len().pow(2))?)).collect::<Option<_>>()?;
            let mut costs = costs.into_iter();
            return Some(Outcome::Assigned(
                at_once::assign(task.now, task.order, async |rows, _| {
                    let block = costs.next().unwrap_or_default();
                    centred_costs(rows.len(), |row, state| block[row * rows.len() + state]).await
                })
                .await,
            ));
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
                (mass >= 1.0 && level(state) <= self.features).then_some(())?;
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
            log_likelihood: scores.iter().map(|score| score.joint).sum::<f64>() / scores.len() as f64,
            converged: settled.iter().all(|&flag| flag == 1.0),
            ones: None,
        }))
    }
}

/// The matrix of `cost(row, column)`, less its column means and then its row means. That leaves the
/// best permutation the same, and makes it quicker to find.
async fn centred_costs(size: usize, cost: impl Fn(usize, usize) -> f32) -> Costs {
    let mut means = vec![0.0; size];
    for row in 0..size {
        means.iter_mut().enumerate().for_each(|(column, mean)| *mean += cost(row, column) / size as f32);
    }
    Costs::new([size; 2], 20, |row, costs| {
        let costs = &mut simd::scalars_mut(costs)[..size];
        costs.iter_mut().enumerate().for_each(|(column, own)| *own = cost(row, column) - means[column]);
        let mean = costs.iter().sum::<f32>() / size as f32;
        costs.iter_mut().for_each(|own| *own -= mean);
    })
    .await
}
