//! How far a routine's result may lie from the exact value. Mostly that is the `error_bound` in its
//! row; this file has the rest.

use gpupasses_routines::host::Number;
use gpupasses_routines::math::{Function, Routine, Tier};
use gpupasses_routines::numbers::Format;

use crate::support::exact::Exact;

#[derive(Clone, Copy, Debug)]
pub struct Tolerance {
    /// 0.5 demands correct rounding, of ties too.
    pub ulps: f64,
    /// The error is measured in ULP of this where the exact value is smaller. If it is not 0, a
    /// result near zero may thus have either sign.
    pub least_scale: f64,
    /// Whether a subnormal result may be zero.
    pub may_flush: bool,
}

impl Tolerance {
    pub fn ulps(ulps: f64) -> Self {
        Self { ulps, least_scale: 0.0, may_flush: false }
    }

    /// What the catalogue promises or, where it has no bound, what the routine's description does.
    pub fn stated(routine: Routine, format: Format, operands: &[Number], exact: Exact) -> Self {
        if routine.error_bound.is_finite() {
            return Self {
                least_scale: amplitude(routine.function, format, operands),
                ..Self::ulps(routine.error_bound)
            };
        }
        // The error in `format` of so many roundings in another format.
        let roundings = |count: f64, other: Format| {
            let unit = 0.5_f64.powi(other.fraction_bits() as i32 + 1);
            0.5 + (count * unit).exp_m1() * 2_f64.powi(format.fraction_bits() as i32 + 1)
        };
        let size = |index: usize| operands[index].to_i128().abs() as f64;
        match routine.function {
            Function::Powi if !routine.needs_afn => Self {
                may_flush: operands[1].to_i128() < 0,
                // Two more for the reciprocal of a subnormal power.
                ..Self::ulps(roundings(size(1) + 2.0, format.widened()))
            },
            Function::Jn | Function::Yn => {
                // Where they oscillate, the error is relative to the amplitude.
                let x = operands[1].to_f64().abs();
                let least_scale =
                    if x > size(0) { x.clamp(1.0, f64::MAX).sqrt().recip() } else { 0.0 };
                Self { least_scale, ..Self::ulps(roundings(2.0 * size(0) + 16.0, Format::Double)) }
            }
            // An exponential magnifies its operand's rounding errors by the result's exponent.
            _ if routine.needs_afn => {
                let exponent = exact.exponent.abs().min(2 * format.bias());
                let count = 4.0 + 2.0 * f64::from(exponent);
                Self { may_flush: true, ..Self::ulps(roundings(count, format.widened())) }
            }
            Function::LgammaR => {
                let lgamma = Function::Lgamma.accurate_routine(Tier::Tuned, format);
                Self::stated(lgamma.expect("a routine"), format, operands, exact)
            }
            function => panic!("{function:?} needs a tolerance"),
        }
    }

    /// What holds whatever the approximation instructions return within their stated error.
    pub fn on_any_hardware(routine: Routine, format: Format, stated: Self) -> Self {
        use Function::*;
        let [nvidia_bound, _] = routine.function.row().nvidia_bounds;
        let slightly_more = Self::ulps(routine.error_bound + 0.01);
        match (format, routine.function) {
            // Newton's method and exact remainders leave nothing of the instruction's error.
            (Format::Double, _) => stated,
            _ if nvidia_bound == 0.0 => stated,
            // The exponential instruction's stated error is up to 5 ULP, and passes on in full.
            (Format::Single, Exp | Exp2 | Exp10 | Sinh | Cosh | Tanh) => Self::ulps(7.5),
            (Format::Single, _) => Self { ulps: nvidia_bound + 0.5, ..stated },
            // Near 1 the error of the logarithm instruction is absolute.
            (Format::Half, Log | Log2 | Log10) => Self { least_scale: 1.0 / 16.0, ..slightly_more },
            // The result is that of one coarse instruction.
            _ => routine.needs_instruction.map_or(slightly_more, |instruction| {
                let relative = instruction.error(routine.operand_format(format)).relative;
                Self::ulps(0.5 + relative * f64::from(2 << format.fraction_bits()))
            }),
        }
    }

    /// The error of `result` in ULP, as `Ok` if it is tolerated.
    pub fn admit(self, result: Number, exact: Exact, operands: &[Number]) -> Result<f64, f64> {
        let (format, got) = (result.format().unwrap(), Exact::from(result));
        if got.is_nan || exact.is_nan {
            return if got.is_same(exact) { Ok(0.0) } else { Err(f64::INFINITY) };
        }
        let least_scale = Exact::from(self.least_scale);
        let is_absolute = exact.exponent < least_scale.exponent;
        let error = exact.distance(got, format, if is_absolute { least_scale } else { exact });
        let is_subnormal = exact.exponent < 1 - format.bias();
        let is_right = if is_absolute {
            error <= self.ulps
        } else if self.ulps == 0.5 || is_special_case(exact, operands) {
            result == exact.nearest(format)
        } else if got.is_negative != exact.is_negative {
            false
        } else if self.may_flush && is_subnormal && got.is_zero() {
            return Ok(0.0);
        } else {
            error <= self.ulps
        };
        if is_right { Ok(error) } else { Err(error) }
    }
}

/// The size of the terms that cancel at a zero, where a `float` or `double` is only absolutely
/// accurate. NVIDIA's bounds make the same exceptions.
fn amplitude(function: Function, format: Format, operands: &[Number]) -> f64 {
    let Some(x) = operands[0].format().map(|_| operands[0].to_f64()) else { return 0.0 };
    let first_zeros = if format == Format::Double { -23.0001..-2.2637 } else { -10.001..-2.264 };
    match function {
        _ if format.bits() == 16 || !function.row().is_absolute_near_zeros => 0.0,
        Function::Lgamma if first_zeros.contains(&x) => -x,
        Function::Lgamma => 0.0,
        _ if x.abs() >= 8.0 => x.abs().min(f64::MAX).sqrt().recip(),
        _ => 0.0,
    }
}

/// Whether C prescribes the result: a zero, an infinity, or a ±1 such as cos 0 or 1^y.
fn is_special_case(exact: Exact, operands: &[Number]) -> bool {
    let is_special = |x: Exact| x.is_zero() || !x.is_finite();
    let is_one = |x: Exact| x.exponent == 0 && x.significand.is_power_of_two();
    let mut reals = operands.iter().filter(|x| x.format().is_some()).map(|&x| Exact::from(x));
    is_special(exact) || (is_one(exact) && reals.any(|x| is_special(x) || is_one(x)))
}
