//! The marks by which records name the device that counted them.
//!
//! When a card is found wrong, every record that *may* be of that card is void. So a mark holds only what cannot change
//! between runs, as a card's number, its host and its name can:
//!
//! ```text
//! ca4d      001      0110100010111
//! 16 bits   maker    hash of the UUID
//! ```
//!
//! The maker or the hash is 0 where it is unknown. A mark that starts otherwise is of a release that hashed the number, and
//! may be of any card.

const TAG: u32 = 0xca4d;
const UUID_BITS: u32 = 13;
/// The numbers that NVIDIA, AMD and Intel have on the PCI bus.
const MAKERS: [u32; 3] = [0x10de, 0x1002, 0x8086];

pub fn of(vendor: u32, uuid: Option<[u8; 16]>) -> u32 {
    let maker = MAKERS.iter().position(|&maker| maker == vendor).map_or(0, |place| place as u32 + 1);
    let hash =
        uuid.filter(|&uuid| uuid != [0; 16]).map_or(0, |uuid| 1 + crc32fast::hash(&uuid) % ((1 << UUID_BITS) - 1));
    TAG << 16 | maker << UUID_BITS | hash
}

pub(super) fn may_be_of_one_card(this: u32, that: u32) -> bool {
    let fields = |mark: u32| if mark >> 16 == TAG { [mark >> UUID_BITS & 7, mark % (1 << UUID_BITS)] } else { [0, 0] };
    fields(this).into_iter().zip(fields(that)).all(|(this, that)| this == that || this == 0 || that == 0)
}
