//! Bessel functions of any integer order, from those of orders 0 and 1, in `double`. AMD's
//! library lacks them, and NVIDIA's has no negative orders.
//!
//! Both kinds obey f(k+1) = 2k/x f(k) - f(k-1). That is stable upwards for Y, and for J while
//! k <= x. Beyond that J comes from the ratios J(k)/J(k-1), whose recurrence is stable downwards.
//! The error is that of orders 0 and 1, plus a few roundings for each order.

use gpupasses_bridge::ir::{FastMath, FloatKind, Value};

use super::library_call;
use super::lower::Lowering;
use super::table::Op;
use crate::emit::{Bool, Float, Int, repeat};
use crate::target::Gpu;

pub fn jn<'c>(lowering: &Lowering<'_, 'c>, operands: &[Value<'c>]) -> Vec<Value<'c>> {
    of_order(lowering, operands, |lowering, order, x| {
        let size = x.abs();
        let (j0, j1) = (lowering.call(Op::J0, &[size]), lowering.call(Op::J1, &[size]));
        // The first zero of J(k) lies beyond k + 1, so the ratios scale a value far from 0.
        let turn = size.lt(order).select(size.trunc(), order);
        let value = climb(j0, j1, turn, size) * ratio(lowering, order, turn, size);
        (value, x.to_bits().slt(0))
    })
}

pub fn yn<'c>(lowering: &Lowering<'_, 'c>, operands: &[Value<'c>]) -> Vec<Value<'c>> {
    of_order(lowering, operands, |lowering, order, x| {
        let (y0, y1) = (lowering.call(Op::Y0, &[x]), lowering.call(Op::Y1, &[x]));
        (climb(y0, y1, order, x), order.lt(0.0))
    })
}

/// `positive` computes the function for the order's magnitude, and says whether it has mirrored
/// the argument. Mirroring either of the two negates a function of odd order.
fn of_order<'c>(
    lowering: &Lowering<'_, 'c>,
    operands: &[Value<'c>],
    positive: impl FnOnce(&Lowering<'_, 'c>, Float<'c>, Float<'c>) -> (Float<'c>, Bool<'c>),
) -> Vec<Value<'c>> {
    if lowering.cx.options.vendor && lowering.cx.gpu == Gpu::Nvptx {
        return library_call::emit(lowering, operands);
    }
    let builder = lowering.builder();
    let mut strict = *lowering;
    strict.operation.flags = FastMath::NONE;
    builder.with_flags(FastMath::NONE, || {
        let n = Int::new(builder, operands[0]).frozen();
        let x = lowering.float(builder.freeze(operands[1])).to(FloatKind::Double);
        let (value, is_mirrored) = positive(&strict, n.signed_to(FloatKind::Double).abs(), x);
        let is_negated = (n & 1).ne(0) & (n.slt(0) ^ is_mirrored);
        vec![is_negated.select(-value, value).to(lowering.operation.kind).value]
    })
}

/// The function of order `last`, from those of orders 0 and 1.
fn climb<'c>(zeroth: Float<'c>, first: Float<'c>, last: Float<'c>, x: Float<'c>) -> Float<'c> {
    let (_, reached, _) = repeat(x.builder, (x.like(0.0), zeroth, first), |(k, current, next)| {
        // Once Y has overflowed it stays there.
        let goes_on = k.lt(last) & !current.is_infinite();
        let after = ((k + 1.0) * 2.0 / x).fma(next, -current);
        (goes_on.select((k + 1.0, next, after), (k, current, next)), goes_on)
    });
    reached
}

/// J(order) / J(turn), where x < turn + 1 unless the two orders are equal.
fn ratio<'c>(
    lowering: &Lowering<'_, 'c>,
    order: Float<'c>,
    turn: Float<'c>,
    x: Float<'c>,
) -> Float<'c> {
    let descend = || {
        // A wrong first ratio fades to 2^-53 within 8 cbrt(order) steps, and this is more.
        let start = order + lowering.call(Op::Sqrt, &[order]).trunc().fma(4.0, 24.0);
        let (_, _, product) =
            repeat(x.builder, (start, x.like(0.0), x.like(1.0)), |(k, above, product)| {
                let ratio = x / (-x).fma(above, k * 2.0);
                let product = k.le(order).select(product * ratio, product);
                ((k - 1.0, ratio, product), (k - 1.0).gt(turn))
            });
        product
    };
    turn.lt(order).if_else(descend, || x.like(1.0))
}
