//! `vfprintf` for any format. It reads the format and its `va_list` at run time, and sends the host
//! plain formats instead: a `*` becomes its number, each integer gets 64 bits, and strings and
//! characters become part of the format. A long message is sent in pieces.

use gpupasses_bridge::ir::{Type, Value};
use gpupasses_routines::numbers::{Machine, Operand};

use super::format::{FLAGS, MOST_ARGUMENTS};
use super::service;
use crate::emit::{Bool, Int, Ir};
use crate::runtime::supply_runtime::ctype::is_in_class;
use crate::runtime::supply_runtime::frame::{Body, Bytes, Frame, for_each_index, is_any_of, when};

const TEXT_SIZE: u32 = 256;
const WORDS: u32 = MOST_ARGUMENTS as u32 / 2;
/// Enough for every flag, two numbers of ten digits, `ll`, and the terminator.
const LONGEST_CONVERSION: u32 = 32;

/// The 64-bit fields of a [`Message`], which its words and its text follow.
#[derive(Clone, Copy)]
enum Field {
    IsStderr,
    Length,
    WordCount,
    /// The sum of the host's answers.
    Printed,
}
const WORDS_OFFSET: u32 = 32;
const TEXT_OFFSET: u32 = WORDS_OFFSET + 8 * WORDS;

/// What has yet to be sent, on the stack.
#[derive(Clone, Copy)]
struct Message<'a, 'c> {
    frame: Frame<'a, 'c>,
    memory: Bytes<'c>,
}

impl<'a, 'c> Message<'a, 'c> {
    fn new(frame: Frame<'a, 'c>, is_stderr: Int<'c>) -> Self {
        let message = Self { frame, memory: frame.local((TEXT_OFFSET + TEXT_SIZE).into()) };
        message.set(Field::IsStderr, is_stderr.resize_unsigned(64));
        for field in [Field::Length, Field::WordCount, Field::Printed] {
            message.set(field, 0);
        }
        message
    }

    /// The one that a helper gets as its first argument.
    fn of(frame: Frame<'a, 'c>) -> Self {
        Self { frame, memory: frame.bytes(0) }
    }

    fn get(self, field: Field) -> Int<'c> {
        self.memory.skip(8 * field as u32).load(64)
    }

    fn set(self, field: Field, value: impl Operand<Int<'c>>) {
        self.memory.skip(8 * field as u32).store(self.frame.constant(64, 0).like(value).value);
    }

    /// Calls `body` out of line, since each has many callers.
    fn call(self, name: &str, arguments: &[Value<'c>], body: Body) {
        let arguments = [&[self.memory.start], arguments].concat();
        self.frame.call_outlined(name, self.frame.void_type(), &arguments, body);
    }

    fn send(self) {
        self.call("send_message", &[], |frame| {
            let message = Message::of(frame);
            when(message.get(Field::Length).ne(0), || {
                message.append(0);
                let format = (message.memory.skip(TEXT_OFFSET), message.get(Field::Length));
                let words = (message.memory.skip(WORDS_OFFSET), message.get(Field::WordCount));
                let is_stderr = message.get(Field::IsStderr).ne(0);
                let answer = service::print_words(frame, is_stderr, format, words);
                message.set(Field::Printed, message.get(Field::Printed) + answer.resize_signed(64));
                message.set(Field::Length, 0);
                message.set(Field::WordCount, 0);
            });
            None
        });
    }

    /// Makes room for one conversion and its argument.
    fn reserve(self) {
        let is_long = self.get(Field::Length).ugt(TEXT_SIZE - LONGEST_CONVERSION);
        when(is_long | self.get(Field::WordCount).eq(WORDS), || self.send());
    }

    fn append(self, byte: impl Operand<Int<'c>>) {
        let length = self.get(Field::Length);
        self.memory.set(length + TEXT_OFFSET, byte);
        self.set(Field::Length, length + 1);
    }

    fn append_text(self, text: &str) {
        text.bytes().for_each(|byte| self.append(u32::from(byte)));
    }

    fn append_word(self, word: Int<'c>) {
        let count = self.get(Field::WordCount);
        self.memory.skip(count * 8 + WORDS_OFFSET).store(word.value);
        self.set(Field::WordCount, count + 1);
    }

    /// `number` has 32 bits.
    fn append_decimal(self, number: Int<'c>) {
        let has_more = |unit: Int<'c>| number.udiv(unit).uge(10);
        let first = self.frame.repeat_while(number.like(1), has_more, |unit| unit * 10);
        Ir::from(self.frame.builder()).repeat(first, |unit| {
            self.append(number.udiv(unit).urem(10) + u32::from(b'0'));
            (unit.udiv(10), unit.ne(1))
        });
    }

    /// Has the host print `byte` as it is.
    fn put(self, byte: Int<'c>) {
        self.call("put_character", &[byte.value], |frame| {
            let (message, byte) = (Message::of(frame), frame.int(1));
            message.reserve();
            let put_nul = || {
                message.append_text("%c");
                message.append_word(frame.constant(64, 0));
                // CUDA reads only 4 bytes for it, so no other argument may follow.
                message.send();
            };
            byte.eq(0).if_else(put_nul, || message.append(byte));
            when(is_any_of(byte, "%"), || message.append(byte));
            None
        });
    }
}

/// A `va_list`, whose position is kept on the stack.
#[derive(Clone, Copy)]
struct Arguments<'a, 'c> {
    frame: Frame<'a, 'c>,
    position: Bytes<'c>,
}

impl<'c> Arguments<'_, 'c> {
    fn next_of(self, ty: Type<'c>) -> Value<'c> {
        let size = self.frame.cx.module.size_of(ty) as u32;
        let alignment = service::slot_alignment(self.frame.cx.gpu, size);
        let rest = self.position.follow();
        let slot = rest.skip(-rest.address() & (alignment - 1));
        self.position.store(slot.skip(size).start);
        let argument = self.frame.builder().load(ty, slot.start);
        argument.set_alignment(alignment);
        argument.value()
    }

    fn next(self, bits: u32) -> Int<'c> {
        Int::new(self.frame.builder(), self.next_of(self.frame.int_type(bits)))
    }
}

/// One conversion specification.
#[derive(Clone, Copy)]
struct Conversion<'c> {
    /// A bit for each of [`FLAGS`]. The first is `-`.
    flags: Int<'c>,
    width: Int<'c>,
    /// Negative if there is none.
    precision: Int<'c>,
    /// The width of an integer argument.
    bits: Int<'c>,
    letter: Int<'c>,
}

impl<'c> Conversion<'c> {
    /// Reads the one that follows the `%` at the start of `text`. Also returns its letter's index.
    fn parse(text: Bytes<'c>, arguments: Arguments<'_, 'c>) -> (Self, Int<'c>) {
        let frame = arguments.frame;
        let int = |number| frame.constant(32, number);
        // A number or a `*` at `start`, and the index after it.
        let number = |start: Int<'c>| {
            let digits = || {
                frame.repeat_while(
                    (int(0), start),
                    |(_, index)| is_in_class("isdigit", text.get(index)),
                    |(sum, index)| {
                        (sum * 10 + (text.get(index) & 0xf).resize_unsigned(32), index + 1)
                    },
                )
            };
            is_any_of(text.get(start), "*").if_else(|| (arguments.next(32), start + 1), digits)
        };

        // The flag `'` groups no digits in the C locale.
        let (flags, index) = frame.repeat_while(
            (int(0), frame.constant(64, 1)),
            |(_, index)| is_any_of(text.get(index), &format!("{FLAGS}'")),
            |(flags, index)| {
                let with = |flags: Int<'c>, (flag, bit): (u8, i32)| {
                    flags | text.get(index).eq(u32::from(flag)).to_int(32) << bit
                };
                (FLAGS.bytes().zip(0..).fold(flags, with), index + 1)
            },
        );
        let (width, index) = number(index);
        let (precision, index) =
            is_any_of(text.get(index), ".").if_else(|| number(index + 1), || (int(-1), index));
        let (bits, index) = frame.repeat_while(
            (int(32), index),
            |(_, index)| is_any_of(text.get(index), "hlLqjzt"),
            |(bits, index)| (is_any_of(text.get(index), "h").select(bits >> 1, int(64)), index + 1),
        );
        let flags = flags | width.slt(0).to_int(32);
        (Self { flags, width: width.magnitude(), precision, bits, letter: text.get(index) }, index)
    }

    /// Prints a `%c`, or a `%s`.
    fn print_text(self, message: Message<'_, 'c>, arguments: Arguments<'_, 'c>) {
        let frame = message.frame;
        let character = || {
            let slot = frame.local(1);
            slot.set(0, arguments.next(32));
            (slot.start, frame.constant(64, 1))
        };
        let string = || {
            let given = frame.at(arguments.next_of(frame.pointer_type()));
            let text = given.is_null().select(frame.literal("null", "(null)"), given.start);
            // A negative precision becomes a limit that no string reaches.
            (text, frame.length(frame.at(text), Some(self.precision.resize_signed(64))))
        };
        let (text, length) = is_any_of(self.letter, "c").if_else(character, string);
        let padding = (self.width.resize_unsigned(64) - length).smax(0);
        let start = self.flags.has_bit(0).select(padding.like(0), padding);
        for_each_index(length + padding, |index| {
            let (byte, space) = (|| frame.at(text).get(index - start), || frame.constant(8, 0x20));
            message.put((index - start).ult(length).if_else(byte, space));
        });
    }

    /// Leaves a number or a pointer to the host.
    fn print_number(self, message: Message<'_, 'c>, arguments: Arguments<'_, 'c>) {
        let is_integer = is_any_of(self.letter, "diouxX");
        let extended = || {
            let unused = -self.bits.smax(8).resize_unsigned(64) + 64;
            let raised = arguments.next(32).resize_unsigned(64) << unused;
            is_any_of(self.letter, "di").select(raised.ashr(unused), raised >> unused)
        };
        let word = (is_integer & self.bits.ne(64)).if_else(extended, || arguments.next(64));
        message.reserve();
        message.append_word(word);
        message.append_text("%");
        for (flag, bit) in FLAGS.bytes().zip(0..) {
            when(self.flags.has_bit(bit), || message.append(u32::from(flag)));
        }
        when(self.width.ne(0), || message.append_decimal(self.width));
        when(self.precision.sge(0), || {
            message.append_text(".");
            message.append_decimal(self.precision);
        });
        when(is_integer, || message.append_text("ll"));
        message.append(self.letter);
    }

    fn print(self, message: Message<'_, 'c>, arguments: Arguments<'_, 'c>) {
        when(is_any_of(self.letter, "cs"), || self.print_text(message, arguments));
        when(is_any_of(self.letter, "diouxXeEfFgGaAp"), || self.print_number(message, arguments));
        when(is_any_of(self.letter, "%"), || message.put(self.letter));
        // Only the host knows the count that this would store.
        when(is_any_of(self.letter, "n"), || {
            arguments.next(64);
        });
    }
}

fn vfprintf<'c>(frame: Frame<'_, 'c>) -> Option<Value<'c>> {
    let (message, format) = (Message::new(frame, frame.int(0)), frame.bytes(1));
    let arguments = Arguments { frame, position: frame.local(8) };
    arguments.position.store(frame.arguments[2]);
    let step = |index: Int<'c>| {
        let convert = || {
            let (conversion, last) = Conversion::parse(format.skip(index), arguments);
            conversion.print(message, arguments);
            index + last + conversion.letter.ne(0).to_int(64)
        };
        let copy = || {
            message.put(format.get(index));
            index + 1
        };
        is_any_of(format.get(index), "%").if_else(convert, copy)
    };
    frame.repeat_while(frame.constant(64, 0), |index| format.get(index).ne(0), step);
    message.send();
    frame.returning(message.get(Field::Printed))
}

pub fn print<'c>(
    frame: Frame<'_, 'c>,
    is_stderr: Bool<'c>,
    format: Value<'c>,
    list: Bytes<'c>,
) -> Int<'c> {
    let arguments = [is_stderr.to_int(32).value, format, list.start];
    let printed = frame.call_outlined("vfprintf", frame.int_type(32), &arguments, vfprintf);
    Int::new(frame.builder(), printed)
}

/// Prints `count` bytes, which may be any.
pub fn write<'c>(frame: Frame<'_, 'c>, is_stderr: Bool<'c>, bytes: Bytes<'c>, count: Int<'c>) {
    let message = Message::new(frame, is_stderr.to_int(32));
    for_each_index(count, |index| message.put(bytes.get(index)));
    message.send();
}
