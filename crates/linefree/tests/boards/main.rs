//! Reading files and solving large boards, through the public API.

mod large;
mod misreads;
mod printed;
mod reading;
mod round_trip;
mod sets;
mod styles;
