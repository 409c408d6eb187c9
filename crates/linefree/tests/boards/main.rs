//! Reading files and solving large boards, through the public API.

mod large;
mod reading;
mod round_trip;
mod styles;
