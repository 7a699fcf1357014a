//! What the module exports. The page calls `inbox`, writes a request there, calls `call`, and reads the reply.

#![allow(unsafe_code, reason = "`no_mangle` counts as unsafe; there is no unsafe block")]

use std::cell::RefCell;
use std::panic;

use crate::session::Session;

thread_local! {
    static SESSION: RefCell<Session> = RefCell::default();
    static INBOX: RefCell<Vec<u8>> = RefCell::default();
    static TEXT: RefCell<String> = RefCell::default();
    static NUMBERS: RefCell<Vec<f32>> = RefCell::default();
}

/// Makes room for a request and the bytes that go with it.
#[unsafe(no_mangle)]
extern "C" fn inbox(length: usize) -> *mut u8 {
    INBOX.with_borrow_mut(|inbox| {
        *inbox = vec![0; length];
        inbox.as_mut_ptr()
    })
}

/// Answers the request in the first `length` bytes of the inbox. The text is then JSON; or the cause, if this
/// gives false or traps.
#[unsafe(no_mangle)]
extern "C" fn call(length: usize) -> bool {
    TEXT.take();
    panic::set_hook(Box::new(|panic| TEXT.set(panic.to_string())));
    let mut request = INBOX.take();
    let bytes = request.split_off(length);
    let mut numbers = Vec::new();
    let reply = SESSION.with_borrow_mut(|session| session.answer(&request, bytes, &mut numbers));
    let fine = reply.is_ok();
    TEXT.set(reply.unwrap_or_else(|failure| failure.to_string()));
    NUMBERS.set(numbers);
    fine
}

#[unsafe(no_mangle)]
extern "C" fn text_start() -> *const u8 {
    TEXT.with_borrow(|text| text.as_ptr())
}

#[unsafe(no_mangle)]
extern "C" fn text_length() -> usize {
    TEXT.with_borrow(String::len)
}

#[unsafe(no_mangle)]
extern "C" fn numbers_start() -> *const f32 {
    NUMBERS.with_borrow(Vec::as_ptr)
}

#[unsafe(no_mangle)]
extern "C" fn numbers_length() -> usize {
    NUMBERS.with_borrow(Vec::len)
}
