//! A recorded series of dispatches and copies, whose results come back in one reading.

use super::device::{Bindings, Device, JOB_BYTES, WORKGROUP};
use super::job::Job;
use super::status::Reason;
use std::ops::Range;

/// A long submission could trip an operating system's watchdog.
const COMMANDS_IN_A_SUBMISSION: usize = 32;

/// The storage buffers of `common.wgsl`, in the order of their bindings.
#[derive(Clone, Copy)]
pub enum Slot {
    Terms = 4,
    Work,
    States,
    Counts,
}

enum Command {
    Dispatch { shader: &'static str, job: usize, size: (usize, usize) },
    Copy { from: Slot, words: Range<usize>, to: usize },
}

#[derive(Default)]
pub struct Program {
    bindings: Vec<Bindings>,
    /// Each with the number of its bindings.
    commands: Vec<(usize, Command)>,
    jobs: Vec<u8>,
    words: usize,
}

impl Program {
    /// Later commands work on these buffers.
    pub fn bind(&mut self, bindings: Bindings) {
        self.bindings.push(bindings);
    }

    /// Runs a shader `x` times for each of `y`.
    pub fn dispatch(&mut self, shader: &'static str, job: Job, x: usize, y: usize) {
        let command = Command::Dispatch { shader, job: self.jobs.len(), size: (x.div_ceil(WORKGROUP), y) };
        self.commands.push((self.bindings.len() - 1, command));
        self.jobs.extend(bytemuck::bytes_of(&job));
        self.jobs.resize(self.jobs.len().next_multiple_of(JOB_BYTES), 0);
    }

    /// Appends some words of a buffer, as they stand at this point, to the results.
    pub fn read_back(&mut self, from: Slot, words: Range<usize>) {
        let to = self.words;
        self.words += words.len();
        self.commands.push((self.bindings.len() - 1, Command::Copy { from, words, to }));
    }

    pub async fn run(self, device: &mut Device) -> Result<Vec<u32>, Reason> {
        let (jobs, results) = (device.uniform(&self.jobs), device.readable(4 * self.words));
        let groups: Vec<_> = self.bindings.iter().map(|buffers| device.bind(&jobs, buffers)).collect();
        for commands in self.commands.chunks(COMMANDS_IN_A_SUBMISSION) {
            let mut encoder = device.device.create_command_encoder(&Default::default());
            for (bindings, command) in commands {
                match command {
                    Command::Dispatch { shader, job, size } => {
                        let mut pass = encoder.begin_compute_pass(&Default::default());
                        pass.set_pipeline(device.pipeline(shader));
                        pass.set_bind_group(0, &groups[*bindings], &[*job as u32]);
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
