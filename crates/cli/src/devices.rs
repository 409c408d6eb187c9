//! `linefree devices`

use clap::Args;
use indicatif::DecimalBytes;
use linefree::queens::{self, DeviceInfo};
use serde_json::json;

use crate::exit::{Exit, Outcome};
use crate::output::Output;

#[derive(Args)]
#[command(after_help = "\
Example:
  linefree devices
  linefree queens count 24 --device 0")]
pub struct Devices {
    /// Print JSON
    #[arg(long)]
    json: bool,
}

impl Devices {
    pub fn run(self) -> Outcome {
        let output = Output::new();
        match queens::devices() {
            Ok(devices) if self.json => output.line(json!({ "format": 1, "devices": devices }))?,
            Err(reason) if self.json => {
                output.line(json!({ "format": 1, "devices": [], "reason": reason.to_string() }))?;
            }
            Ok(devices) => {
                for DeviceInfo { number, name, driver, gpu, compute_units, memory_bytes, .. } in devices {
                    let (kind, memory) = (if gpu { "GPU" } else { "not a GPU" }, DecimalBytes(memory_bytes));
                    let size = format!("{compute_units} compute units, {memory}");
                    output.line(format_args!("{number}  {name}: {kind}, {size}, driver {driver}"))?;
                }
            }
            Err(reason) => output.line(format_args!("no devices: {reason}"))?,
        }
        output.flush()?;
        Ok(Exit::Answered)
    }
}
