//! Bessel functions of any integer order, from those of orders 0 and 1, in `double`. AMD's
//! library lacks them, and NVIDIA's has no negative orders.
//!
//! Both kinds obey f(k+1) = 2k/x f(k) - f(k-1). That is stable upwards for Y, and for J while
//! k <= x. Beyond that J comes from the ratios J(k)/J(k-1), whose recurrence is stable downwards.
//! The error is that of orders 0 and 1, plus a few roundings for each order.

use super::{Function, Library};
use crate::numbers::{Bool, Float, Format, Int};

pub fn jn<M: Library>(n: Int<M>, x: Float<M>) -> Float<M> {
    of_any_order(n, x, |order, x| {
        let size = x.abs();
        let (j0, j1) = (size.call(Function::J0), size.call(Function::J1));
        // The first zero of J(k) lies beyond k + 1, so the ratios scale a value far from 0.
        let last_stable = size.lt(order).select(size.trunc(), order);
        let value = recur_upwards(j0, j1, last_stable, size) * ratio(order, last_stable, size);
        (value, x.to_bits().slt(0))
    })
}

pub fn yn<M: Library>(n: Int<M>, x: Float<M>) -> Float<M> {
    of_any_order(n, x, |order, x| {
        let (y0, y1) = (x.call(Function::Y0), x.call(Function::Y1));
        (recur_upwards(y0, y1, order, x), order.lt(0.0))
    })
}

/// `of_positive_order` computes the function for the order's magnitude, and says whether it has
/// negated the argument. Negating the order or the argument negates a function of odd order.
fn of_any_order<M: Library>(
    n: Int<M>,
    x: Float<M>,
    of_positive_order: impl FnOnce(Float<M>, Float<M>) -> (Float<M>, Bool<M>),
) -> Float<M> {
    let (n, wide) = (n.frozen(), x.frozen().to(Format::Double));
    let (value, is_mirrored) = of_positive_order(n.signed_to(Format::Double).abs(), wide);
    let is_negated = (n & 1).ne(0) & (n.slt(0) ^ is_mirrored);
    is_negated.select(-value, value).to(x.format())
}

/// The function of order `last`, from those of orders 0 and 1.
fn recur_upwards<M: Library>(
    zeroth: Float<M>,
    first: Float<M>,
    last: Float<M>,
    x: Float<M>,
) -> Float<M> {
    let (_, reached, _) = x.machine.repeat((x.like(0.0), zeroth, first), |(k, current, next)| {
        // Once Y has overflowed it stays there.
        let goes_on = k.lt(last) & !current.is_infinite();
        let after = ((k + 1.0) * 2.0 / x).fma(next, -current);
        (goes_on.select((k + 1.0, next, after), (k, current, next)), goes_on)
    });
    reached
}

/// J(order) / J(base), where x < base + 1 unless the two orders are equal.
fn ratio<M: Library>(order: Float<M>, base: Float<M>, x: Float<M>) -> Float<M> {
    let recur_downwards = || {
        // The error of the first ratio fades to 2^-53 within 8 cbrt(order) steps, and this is more.
        let start = order + order.call(Function::Sqrt).trunc().fma(4.0, 24.0);
        let (_, _, product) =
            x.machine.repeat((start, x.like(0.0), x.like(1.0)), |(k, above, product)| {
                let ratio = x / (-x).fma(above, k * 2.0);
                let product = k.le(order).select(product * ratio, product);
                ((k - 1.0, ratio, product), (k - 1.0).gt(base))
            });
        product
    };
    base.lt(order).if_else(recur_downwards, || x.like(1.0))
}
