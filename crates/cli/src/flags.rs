//! The flags that follow from the library's declarations of its options.

use std::marker::PhantomData;
use std::ops::Deref;
use std::path::PathBuf;

use clap::builder::{PossibleValue, PossibleValuesParser};
use clap::parser::ValueSource;
use clap::{Arg, ArgAction, ArgMatches, Args, Command, FromArgMatches, value_parser};
use linefree_run::options::{Flag, Kind, Options};

/// How a command offers declared flags.
pub trait Offer {
    /// The flag with this keyword as the command has it, or `None` to leave it out.
    fn offer(keyword: &str, flag: Arg) -> Option<Arg>;
}

#[derive(Clone)]
pub struct AsDeclared;

impl Offer for AsDeclared {
    fn offer(_: &str, flag: Arg) -> Option<Arg> {
        Some(flag)
    }
}

/// The options `O` as a command line has set them. Flatten it into a command.
#[derive(Clone)]
pub struct Flags<O, How = AsDeclared> {
    options: Box<O>,
    /// Such as `--shard`.
    given: Vec<String>,
    how: PhantomData<How>,
}

impl<O: Clone, How> Flags<O, How> {
    /// A copy, for the command to add what is no flag.
    pub fn to_options(&self) -> O {
        O::clone(&self.options)
    }

    /// The flags that the user gave, as `refuse_options` takes them.
    pub fn given(&self) -> Vec<(&str, bool)> {
        self.given.iter().map(|name| (name.as_str(), true)).collect()
    }

    pub fn has(&self, name: &str) -> bool {
        self.given.iter().any(|given| given == name)
    }
}

impl<O, How> Deref for Flags<O, How> {
    type Target = O;

    fn deref(&self) -> &O {
        &self.options
    }
}

impl<O: Options, How: Offer> Args for Flags<O, How> {
    fn augment_args(command: Command) -> Command {
        command.args(O::flags().iter().filter_map(|flag| How::offer(&flag.keyword, argument(flag))))
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl<O: Options, How: Offer> FromArgMatches for Flags<O, How> {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let mut flags = Self { options: Box::default(), given: vec![], how: PhantomData };
        flags.update_from_arg_matches(matches).map(|()| flags)
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        for flag in O::flags() {
            let is_offered = How::offer(&flag.keyword, argument(&flag)).is_some();
            if is_offered && matches.value_source(&flag.keyword) == Some(ValueSource::CommandLine) {
                for word in matches.get_raw(&flag.keyword).into_iter().flatten() {
                    let refuse = |cause| clap::Error::raw(clap::error::ErrorKind::ValueValidation, cause);
                    (flag.set)(&mut self.options, word).map_err(refuse)?;
                }
                self.given.push(format!("--{}", flag.long));
            }
        }
        Ok(())
    }
}

fn argument<O: Options>(flag: &Flag<O>) -> Arg {
    let default = flag.default.as_ref().or(flag.otherwise.as_ref());
    let default = default.map(|default| format!(" [default: {default}]")).unwrap_or_default();
    let named = Arg::new(&flag.keyword).long(&flag.long).help(format!("{}{default}", flag.help));
    let valued = named
        .clone()
        .value_name(&flag.value)
        .value_delimiter(flag.commas.then_some(','))
        .action(if flag.repeats { ArgAction::Append } else { ArgAction::Set });
    match flag.kind {
        Kind::Switch => named.action(ArgAction::SetTrue),
        Kind::Path => valued.value_parser(value_parser!(PathBuf)),
        Kind::Choice(_) => valued.ignore_case(true).value_parser(choices(flag.kind)),
        Kind::Number | Kind::Text => {
            // A trial, so that clap names the flag of a bad word.
            let set = flag.set;
            valued.value_parser(move |word: &str| set(&mut O::default(), word.as_ref()))
        }
    }
}

/// The names that a choice takes.
pub fn choices(kind: Kind) -> PossibleValuesParser {
    let all = if let Kind::Choice(all) = kind { all } else { &[] };
    PossibleValuesParser::new(all.iter().map(|names| PossibleValue::new(names[0]).aliases(&names[1..])))
}
