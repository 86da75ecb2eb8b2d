//! Reads which fields and methods a Java class uses, from the constant pool of its class file.

/// The tags of the pool's entries, from section 4.4 of the Java Virtual Machine Specification.
const UTF8: u8 = 1;
const LONG: u8 = 5;
const DOUBLE: u8 = 6;
const CLASS: u8 = 7;
const STRING: u8 = 8;
const FIELD: u8 = 9;
const METHOD: u8 = 10;
const INTERFACE_METHOD: u8 = 11;
const METHOD_HANDLE: u8 = 15;
const METHOD_TYPE: u8 = 16;
const MODULE: u8 = 19;
const PACKAGE: u8 = 20;

/// A field or a method.
pub(super) struct Member {
    /// Its class, such as `java/io/File`.
    pub(super) class: String,
    /// Its name and its types, such as `exists()Z`.
    pub(super) signature: String,
}

#[derive(Clone, Copy, Default)]
struct Constant<'a> {
    tag: u8,
    bytes: &'a [u8],
}

/// This gives `None` if the bytes are no class file.
pub(super) fn used_members(file: &[u8]) -> Option<Vec<Member>> {
    let pool = constant_pool(file)?;
    // Constants refer to one another by their indices in the pool.
    let follow = |bytes: &[u8], offset| Some(pool.get(number(bytes, offset)?)?.bytes);
    let text = |bytes: &[u8], offset| {
        let characters = follow(bytes, offset)?.get(2..)?;
        Some(String::from_utf8_lossy(characters).into_owned())
    };
    let member = |constant: &Constant| {
        let class = text(follow(constant.bytes, 0)?, 0)?;
        let name_and_types = follow(constant.bytes, 2)?;
        let signature = text(name_and_types, 0)? + &text(name_and_types, 2)?;
        Some(Member { class, signature })
    };
    let is_member =
        |constant: &&Constant| matches!(constant.tag, FIELD | METHOD | INTERFACE_METHOD);
    pool.iter().filter(is_member).map(member).collect()
}

fn constant_pool(file: &[u8]) -> Option<Vec<Constant<'_>>> {
    let count = number(file, 8)?;
    let mut rest = file.get(10..)?;
    // The indices start at 1.
    let mut pool = vec![Constant::default()];
    while pool.len() < count {
        let tag = *rest.split_off_first()?;
        let length = match tag {
            UTF8 => 2 + number(rest, 0)?,
            LONG | DOUBLE => 8,
            CLASS | STRING | METHOD_TYPE | MODULE | PACKAGE => 2,
            METHOD_HANDLE => 3,
            _ => 4,
        };
        pool.push(Constant {
            tag,
            bytes: rest.split_off(..length)?,
        });
        // A long or a double takes two indices.
        if matches!(tag, LONG | DOUBLE) {
            pool.push(Constant::default());
        }
    }
    Some(pool)
}

/// The 16-bit number at this offset.
fn number(bytes: &[u8], offset: usize) -> Option<usize> {
    let pair = bytes.get(offset..)?.first_chunk()?;
    Some(u16::from_be_bytes(*pair).into())
}
