//! wasm-bindgen's whole command line. wasm-pack asks it for its version, and takes the test runner from beside it.

fn main() -> Result<(), Box<dyn std::error::Error>> {
    Ok(wasm_bindgen_cli::wasm_bindgen::run_cli_with_args(std::env::args_os())?)
}
