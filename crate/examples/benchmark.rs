//! Times each kind of heavy batch on one core and on the GPU, and compares their results.
//!
//! ```sh
//! cargo run --release --features gpu --example benchmark
//! ```

use hidden_bits::gpu::{Benchmark, Workload};

fn main() -> hidden_bits::Result<()> {
    let mut benchmark = Benchmark::default();
    println!(
        "| Batch | Rows, columns, features | CPU | GPU | Difference | Device |\n{}|",
        "| --- ".repeat(6)
    );
    for workload in Workload::ALL {
        let found = pollster::block_on(benchmark.measure(workload))?;
        let time = |seconds: f64| format!("{:.1} ms", 1000.0 * seconds);
        let gpu = found
            .gpu_seconds
            .map_or("not measured".into(), |gpu| format!("{}, {:.1}×", time(gpu), found.cpu_seconds / gpu));
        let difference = found.difference.map_or("none".into(), |nats| format!("{nats:.1e} nats"));
        println!(
            "| {workload:?} | {:?} | {} | {gpu} | {difference} | {} |",
            found.shape,
            time(found.cpu_seconds),
            found.note
        );
    }
    Ok(())
}
