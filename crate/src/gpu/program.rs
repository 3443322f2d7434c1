//! A recorded series of dispatches and copies, whose results come back in one reading.

use super::device::{Bindings, Device, JOB_BYTES, WORKGROUP};
use super::job::Job;
use super::status::Reason;
use std::ops::Range;

const COMMANDS_IN_A_SUBMISSION: usize = 32;

/// The storage buffers of `common.wgsl`, in the order of their bindings.
#[derive(Clone, Copy)]
pub enum Slot {
    Terms = 4,
    Work,
    States,
    Counts,
}

#[derive(Clone)]
enum Command {
    /// Its size is in workgroups.
    Dispatch {
        shader: &'static str,
        job: Job,
        size: (usize, usize),
    },
    Copy {
        from: Slot,
        words: Range<usize>,
        to: usize,
    },
}

impl Command {
    fn steps(&self) -> u64 {
        match self {
            Self::Dispatch { shader, job, size } => {
                job.steps(shader) * (WORKGROUP * size.0) as u64 * size.1 as u64
            }
            Self::Copy { words, .. } => words.len() as u64,
        }
    }

    /// Splits a long dispatch into tiles. Its invocations are independent, so the result is the same.
    fn split(&self, max_steps: u64) -> Vec<Self> {
        let &Self::Dispatch { shader, job, size: (width, height) } = self else { return vec![self.clone()] };
        let groups = (max_steps / (job.steps(shader) * WORKGROUP as u64).max(1)).max(1) as usize;
        let (across, down) = (groups.min(width).max(1), (groups / width.max(1)).max(1));
        let tile = |(x, y): (usize, usize)| Self::Dispatch {
            shader,
            job: Job { first_x: (x * WORKGROUP) as u32, first_y: y as u32, ..job },
            size: (across.min(width - x), down.min(height - y)),
        };
        (0..height)
            .step_by(down)
            .flat_map(|y| (0..width).step_by(across).map(move |x| (x, y)))
            .map(tile)
            .collect()
    }
}

#[derive(Default)]
pub struct Program {
    bindings: Vec<Bindings>,
    /// Each with the number of its bindings.
    commands: Vec<(usize, Command)>,
    words: usize,
}

impl Program {
    /// Later commands work on these buffers.
    pub fn bind(&mut self, bindings: Bindings) {
        self.bindings.push(bindings);
    }

    /// Runs a shader `x` times for each of `y`.
    pub fn dispatch(&mut self, shader: &'static str, job: Job, x: usize, y: usize) {
        let command = Command::Dispatch { shader, job, size: (x.div_ceil(WORKGROUP), y) };
        self.commands.push((self.bindings.len() - 1, command));
    }

    /// Appends some words of a buffer, as they stand at this point, to the results.
    pub fn read_back(&mut self, from: Slot, words: Range<usize>) {
        let to = self.words;
        self.words += words.len();
        self.commands.push((self.bindings.len() - 1, Command::Copy { from, words, to }));
    }

    /// The commands in groups, each too short to trip an operating system's watchdog.
    fn submissions(&self, max_steps: u64) -> Vec<Vec<(usize, Command)>> {
        let (mut submissions, mut present, mut steps) = (Vec::new(), Vec::new(), 0);
        for (bindings, whole) in &self.commands {
            for command in whole.split(max_steps) {
                if present.len() == COMMANDS_IN_A_SUBMISSION
                    || (!present.is_empty() && steps + command.steps() > max_steps)
                {
                    submissions.push(std::mem::take(&mut present));
                    steps = 0;
                }
                steps += command.steps();
                present.push((*bindings, command));
            }
        }
        submissions.push(present);
        submissions
    }

    pub async fn run(self, device: &mut Device) -> Result<Vec<u32>, Reason> {
        let (submissions, mut uniforms) = (self.submissions(device.max_steps), Vec::new());
        for (_, command) in submissions.iter().flatten() {
            if let Command::Dispatch { job, .. } = command {
                uniforms.extend(bytemuck::bytes_of(job));
                uniforms.resize(uniforms.len().next_multiple_of(JOB_BYTES), 0);
            }
        }
        let mut offsets = (0..).step_by(JOB_BYTES);
        let (jobs, results) = (device.uniform(&uniforms), device.readable(4 * self.words));
        let groups: Vec<_> = self.bindings.iter().map(|buffers| device.bind(&jobs, buffers)).collect();
        for commands in &submissions {
            let mut encoder = device.device.create_command_encoder(&Default::default());
            for (bindings, command) in commands {
                match command {
                    Command::Dispatch { shader, size, .. } => {
                        let mut pass = encoder.begin_compute_pass(&Default::default());
                        pass.set_pipeline(device.pipeline(shader));
                        pass.set_bind_group(0, &groups[*bindings], offsets.next().as_slice());
                        pass.dispatch_workgroups(size.0 as u32, size.1 as u32, 1);
                    }
                    Command::Copy { from, words, to } => {
                        let from = &self.bindings[*bindings][*from as usize].0;
                        let [start, to, bytes] =
                            [words.start, *to, words.len()].map(|words| 4 * words as u64);
                        encoder.copy_buffer_to_buffer(from, start, &results.0, to, bytes);
                    }
                }
            }
            device.queue.submit([encoder.finish()]);
        }
        device.read(&results).await
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use bytemuck::Zeroable;

    #[test]
    fn no_submission_passes_its_budget_and_no_work_is_lost() {
        let job = Job { columns: 2048, features: 128, ..Job::zeroed() };
        let whole = Command::Dispatch { shader: "curvature", job, size: (1000, 37) };
        let program = Program { commands: vec![(0, whole.clone()); 3], ..Program::default() };
        for budget in [1 << 22, 1 << 29, 1 << 40] {
            let total =
                |commands: &Vec<(usize, Command)>| commands.iter().map(|(_, command)| command.steps()).sum();
            let steps: Vec<u64> = program.submissions(budget).iter().map(total).collect();
            assert!(steps.iter().all(|&steps| steps <= budget));
            assert_eq!(steps.iter().sum::<u64>(), 3 * whole.steps());
        }
    }
}
