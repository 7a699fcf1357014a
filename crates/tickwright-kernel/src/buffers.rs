//! Growing the buffers that hold something for every body. They grow by an eighth, since doubling could leave
//! half of a large world's memory unused.

/// Makes room for `length` items in all.
pub fn grow<T>(buffer: &mut Vec<T>, length: usize) {
    if length > buffer.capacity() {
        buffer.reserve_exact(length + length / 8 + 8 - buffer.len());
    }
}

/// Adds an item.
pub fn push<T>(buffer: &mut Vec<T>, item: T) {
    grow(buffer, buffer.len() + 1);
    buffer.push(item);
}
