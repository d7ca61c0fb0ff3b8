//! Reading a flatbuffer that may be damaged. Every offset is checked, and a bad one gives `None`.

/// A table. Its fields are known by their places in the schema.
#[derive(Clone, Copy)]
pub struct Table<'a> {
    bytes: &'a [u8],
    at: usize,
}

/// A vector of tables.
#[derive(Clone, Copy)]
pub struct Tables<'a> {
    bytes: &'a [u8],
    first: usize,
    pub count: usize,
}

fn read<const N: usize>(bytes: &[u8], at: usize) -> Option<[u8; N]> {
    bytes.get(at..)?.first_chunk().copied()
}

fn follow(bytes: &[u8], at: usize) -> Option<usize> {
    at.checked_add(u32::from_le_bytes(read(bytes, at)?) as usize)
}

impl<'a> Table<'a> {
    pub fn root(bytes: &'a [u8]) -> Option<Self> {
        Some(Self { bytes, at: follow(bytes, 0)? })
    }

    fn place(self, field: usize) -> Option<usize> {
        let back = i32::from_le_bytes(read(self.bytes, self.at)?) as isize;
        let offsets = self.at.checked_add_signed(back.checked_neg()?)?;
        let size = usize::from(u16::from_le_bytes(read(self.bytes, offsets)?));
        let entry = Some(4 + 2 * field).filter(|&entry| entry < size)?;
        let offset = u16::from_le_bytes(read(self.bytes, offsets + entry)?);
        (offset != 0).then(|| self.at + usize::from(offset))
    }

    /// An unsigned number of `N` bytes, which is 0 if it is left out.
    pub fn number<const N: usize>(self, field: usize) -> usize {
        let bytes: [u8; N] =
            self.place(field).and_then(|at| read(self.bytes, at)).unwrap_or([0; N]);
        bytes
            .iter()
            .rev()
            .fold(0_usize, |number, &byte| number.saturating_mul(256) | usize::from(byte))
    }

    pub fn table(self, field: usize) -> Option<Self> {
        Some(Self { at: follow(self.bytes, self.place(field)?)?, ..self })
    }

    /// Where a vector's items start, and the items, of `N` bytes each.
    fn items<const N: usize>(self, field: usize) -> Option<(usize, &'a [[u8; N]])> {
        let at = self.table(field)?.at;
        let count = u32::from_le_bytes(read(self.bytes, at)?) as usize;
        Some((at + 4, self.bytes[at + 4..].as_chunks().0.get(..count)?))
    }

    /// A vector of numbers, which is empty if it is left out.
    pub fn vector<const N: usize>(self, field: usize) -> &'a [[u8; N]] {
        self.items(field).map_or(&[], |(_, items)| items)
    }

    pub fn tables(self, field: usize) -> Option<Tables<'a>> {
        let (first, offsets) = self.items::<4>(field)?;
        Some(Tables { bytes: self.bytes, first, count: offsets.len() })
    }
}

impl<'a> Tables<'a> {
    pub fn get(self, index: usize) -> Option<Table<'a>> {
        let at = self.first + 4 * Some(index).filter(|&index| index < self.count)?;
        Some(Table { bytes: self.bytes, at: follow(self.bytes, at)? })
    }
}
