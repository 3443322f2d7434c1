//! Caps the module's memory. A small workbook can ask for any amount, and the cap turns that into a quick refusal.

fn main() {
    if std::env::var("CARGO_CFG_TARGET_ARCH").is_ok_and(|arch| arch == "wasm32") {
        println!("cargo::rustc-link-arg-cdylib=--max-memory={}", 1 << 30);
    }
}
