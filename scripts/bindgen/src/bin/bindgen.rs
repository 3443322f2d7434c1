//! Does what `wasm-bindgen FILE --target web --out-dir FOLDER --out-name core --remove-name-section` does.

use std::error::Error;
use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<_> = std::env::args_os().skip(1).collect();
    let [file, folder] = &arguments[..] else { return Err("Give a .wasm file and a folder.".into()) };
    Bindgen::new()
        .input_path(file)
        .web(true)?
        .out_name("core")
        .typescript(true)
        .omit_default_module_path(false)
        .remove_name_section(true)
        .generate(folder)?;
    Ok(())
}
