//! Fits a model to a file of data, and saves it.
//!
//! ```sh
//! cargo run --release --example fit -- votes.csv votes.hiddenbits hfm features=4 g=0.7
//! ```

use hidden_bits::hamming::Hamming;
use hidden_bits::hfm::Hfm;
use hidden_bits::mixture::Mixture;
use hidden_bits::rbm::Rbm;
use hidden_bits::settings::{Domain, Settings, Value};
use hidden_bits::{Dataset, Model};
use hidden_bits_files::{ParseOptions, parse};
use std::error::Error;
use std::fmt::Debug;
use std::process::ExitCode;

const USAGE: &str = "Give a file of data, a file to write, one of mixture, hfm, hamming and rbm, and any settings as name=value.";

fn settings<S: Settings>(pairs: &[String]) -> Result<S, Box<dyn Error>> {
    let mut named = Vec::new();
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
        named.push((name, value));
    }
    Ok(S::from_named(&named)?)
}

fn fit<M: Model<Step: Debug>>(data: &Dataset, pairs: &[String]) -> Result<Vec<u8>, Box<dyn Error>> {
    let mut model = M::new(data, settings(pairs)?)?;
    println!("{:#?}", model.fit());
    Ok(model.save())
}

fn run(arguments: &[String]) -> Result<(), Box<dyn Error>> {
    let [input, output, model, pairs @ ..] = arguments else { return Err(USAGE.into()) };
    let data = parse(&std::fs::read(input)?, &ParseOptions::default())?.data;
    let saved = match model.as_str() {
        "mixture" => fit::<Mixture>(&data, pairs)?,
        "hfm" => fit::<Hfm>(&data, pairs)?,
        "hamming" => fit::<Hamming>(&data, pairs)?,
        "rbm" => fit::<Rbm>(&data, pairs)?,
        _ => return Err(USAGE.into()),
    };
    Ok(std::fs::write(output, saved)?)
}

fn main() -> ExitCode {
    let outcome = run(&std::env::args().skip(1).collect::<Vec<_>>());
    outcome.inspect_err(|error| eprintln!("{error}")).map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS)
}
