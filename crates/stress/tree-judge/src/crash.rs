//! Names a crash as the judge does, from a signal or from a Windows status code.

use std::process::ExitStatus;

/// The kind of a runtime error.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Crash {
    /// A bad memory access, or a full stack.
    Segmentation,
    /// A division by zero.
    FloatingPoint,
    /// The program ended by itself, with a status other than 0.
    NonZeroExit,
    /// Any other signal or exception.
    Other,
}

impl Crash {
    pub(crate) fn of(status: ExitStatus) -> Self {
        #[cfg(unix)]
        if let Some(number) = std::os::unix::process::ExitStatusExt::signal(&status) {
            use rustix::process::Signal;
            return match Signal::from_named_raw(number) {
                Some(Signal::SEGV | Signal::BUS) => Self::Segmentation,
                Some(Signal::FPE) => Self::FloatingPoint,
                _ => Self::Other,
            };
        }
        Self::of_code(status.code().unwrap_or(1).cast_unsigned())
    }

    fn of_code(code: u32) -> Self {
        match code {
            // A bad access, an error in paging, a full stack, and a guard page.
            0xC000_0005 | 0xC000_0006 | 0xC000_00FD | 0x8000_0001 => Self::Segmentation,
            0xC000_008D..=0xC000_0095 => Self::FloatingPoint,
            0xC000_0000..=0xC000_FFFF | 0x8000_0002..=0x8000_0004 => Self::Other,
            _ => Self::NonZeroExit,
        }
    }
}

/// Whether the system gave up before the program began, for want of a library that fits it.
pub(crate) fn lacks_library(status: ExitStatus, errors: &[u8]) -> bool {
    let says = |words| String::from_utf8_lossy(errors).contains(words);
    match status.code().map(i32::cast_unsigned) {
        // Windows has these codes for a DLL that is unfit, is missing, lacks a function or fails to start.
        Some(0xC000_007B | 0xC000_0135 | 0xC000_0139 | 0xC000_0142) => true,
        Some(127) => says("error while loading shared libraries") || says("symbol lookup error"),
        Some(1) => says("java.lang.UnsupportedClassVersionError"),
        _ => says("dyld[") && says("not loaded"),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn windows_codes_have_the_names_of_the_judge() {
        use Crash::*;
        let codes = [
            0xC000_0005,
            0xC000_00FD,
            0xC000_0094,
            0xC000_0374,
            3,
            u32::MAX,
        ];
        let names = [
            Segmentation,
            Segmentation,
            FloatingPoint,
            Other,
            NonZeroExit,
            NonZeroExit,
        ];
        assert_eq!(codes.map(Crash::of_code), names);
    }
}
