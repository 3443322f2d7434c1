//! Does what `wasm-bindgen FILE --target web --out-dir FOLDER --out-name NAME --remove-name-section` does.
//! A fourth argument, `--reset`, stands for its `--experimental-reset-state-function`.

use std::error::Error;
use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<_> = std::env::args_os().skip(1).collect();
    let [file, folder, name, flags @ ..] = &arguments[..] else {
        return Err("Give a .wasm file, a folder and a name.".into());
    };
    Bindgen::new()
        .input_path(file)
        .web(true)?
        .out_name(&name.to_string_lossy())
        .typescript(true)
        .omit_default_module_path(false)
        .remove_name_section(true)
        .reset_state_function(flags == ["--reset"])
        .generate(folder)?;
    Ok(())
}
