//! Fits a model to a file of data, and saves it.
//!
//! ```sh
//! cargo run --release --example fit -- votes.csv votes.hiddenbits hfm features=4 g=0.7
//! ```

use hidden_bits::data::{ParseOptions, parse};
use hidden_bits::hamming::Hamming;
use hidden_bits::hfm::Hfm;
use hidden_bits::rbm::Rbm;
use hidden_bits::settings::{Domain, Settings, Value};
use std::error::Error;
use std::process::ExitCode;

const USAGE: &str =
    "Give a file of data, a file to write, one of hfm, hamming and rbm, and any settings as name=value.";

fn settings<S: Settings>(pairs: &[String]) -> Result<S, Box<dyn Error>> {
    let mut settings = S::default();
    for pair in pairs {
        let (name, text) = pair.split_once('=').ok_or(USAGE)?;
        let value = match S::find(name)?.domain {
            Domain::Choice { .. } => Value::Text(text.into()),
            Domain::Flag => Value::Flag(text.parse()?),
            Domain::List { .. } => {
                Value::List(text.split_terminator(',').map(str::parse).collect::<Result<_, _>>()?)
            }
            _ => Value::Number(text.parse()?),
        };
        settings.set(name, &value)?;
    }
    Ok(settings)
}

fn run(arguments: &[String]) -> Result<(), Box<dyn Error>> {
    let [input, output, model, pairs @ ..] = arguments else { return Err(USAGE.into()) };
    let data = parse(&std::fs::read(input)?, &ParseOptions::default())?.data;
    macro_rules! fitted {
        ($model:ident) => {{
            let mut model = $model::new(&data, settings(pairs)?)?;
            println!("{:#?}", model.fit());
            model.save()
        }};
    }
    let saved = match model.as_str() {
        "hfm" => fitted!(Hfm),
        "hamming" => fitted!(Hamming),
        "rbm" => fitted!(Rbm),
        _ => return Err(USAGE.into()),
    };
    Ok(std::fs::write(output, saved)?)
}

fn main() -> ExitCode {
    let outcome = run(&std::env::args().skip(1).collect::<Vec<_>>());
    outcome.inspect_err(|error| eprintln!("{error}")).map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS)
}
