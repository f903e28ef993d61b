//! Checks every routine of the catalogue, in each of its formats. `--nocapture` shows the worst
//! errors.
//!
//! A routine's `error_bound` is that on a GPU, whose approximation instructions have other bits
//! than the host's stand-ins. So a tuned routine runs three times: with stand-ins that are
//! correctly rounded, that are too low by their full stated error, and that are too high by it.
//!
//! - All three results must be within [`Tolerance::on_any_hardware`].
//! - On `float` and `double`, the first must be within the `error_bound`.
//! - On a 16-bit format, one of them must be within it, or they must enclose the exact value.
//!   So a result that no such error can change is shown to be correctly rounded.
//!
//! That the other 16-bit results are correctly rounded rests on the hardware's own bits, and only
//! a GPU can show it. Nor is an operand tried with two instructions that err in opposite
//! directions. Under `afn` the error is the hardware's own, so only the formula is checked.

mod operands;
mod tolerance;

use gpupasses_routines::host::{Host, Number};
use gpupasses_routines::math::{Function, Part, Routine, Tier, Types};
use gpupasses_routines::numbers::Format;

use self::operands::Operands;
pub use self::tolerance::Tolerance;
use crate::support::c_library::Value;
use crate::support::exact::Exact;
use crate::support::reference::{self, Reference};
use crate::support::{Failures, samples};

#[test]
fn half() {
    check_all(Format::Half);
}

#[test]
fn bfloat() {
    check_all(Format::BFloat);
}

#[test]
fn float() {
    check_all(Format::Single);
}

#[test]
fn double() {
    check_all(Format::Double);
}

fn check_all(format: Format) {
    let (operands, mut failures) = (Operands::new(format), Failures::default());
    for &function in Function::ALL {
        for (index, routine) in function.routines().enumerate() {
            if routine.formats.contains(&format) {
                let name = format!(
                    "{} on {}, {:?} {index}",
                    function.row().name,
                    format.suffix(),
                    routine.tier
                );
                check(&name, routine, format, &operands, &mut failures);
            }
        }
    }
    failures.assert_none();
}

fn check(name: &str, routine: Routine, format: Format, all: &Operands, failures: &mut Failures) {
    let (reference, hosts) = (Reference::of(routine.function, format), hosts(routine));
    let types = Types::in_c(routine.function, format);
    let (mut count, mut worst) = (0, 0_f64);
    all.for_each(routine, |operands| {
        count += 1;
        let runs: Vec<_> = hosts.iter().map(|host| host.run(routine, types, operands)).collect();
        for (place, expected) in reference.call(operands).into_iter().enumerate() {
            let results: Vec<_> = runs.iter().map(|results| results[place]).collect();
            let verdict = match expected {
                Value::Real(exact) => judge_real(routine, operands, &results, exact),
                Value::Int(exact) => judge_int(routine, operands, &results, exact),
            };
            match verdict {
                Ok(error) => worst = worst.max(error),
                Err(error) => failures.add(name, || {
                    let (operands, results) = (show(operands), show(&results));
                    format!("({operands}) gave {results}, {error:.4} ULP from {expected}")
                }),
            }
        }
    });
    println!("{name}: {count} cases, within {worst:.3} ULP");
}

fn is_skewed(routine: Routine) -> bool {
    routine.tier == Tier::Tuned && !routine.needs_afn
}

/// The hosts that may give `routine` different results or send it down different paths.
fn hosts(routine: Routine) -> Vec<Host> {
    let plain = reference::host();
    match routine.tier {
        _ if is_skewed(routine) => [0.0, -1.0, 1.0].map(|skew| Host { skew, ..plain }).to_vec(),
        Tier::Tuned => vec![plain],
        Tier::Portable => vec![Host { tier: Tier::Portable, ..plain }],
        Tier::Generic => vec![
            plain,
            Host { optimizes_for_size: true, tier: Tier::Generic, ..plain },
            Host { reveals_operands: true, ..plain },
            Host { reveals_operands: true, tier: Tier::Portable, ..plain },
        ],
    }
}

/// The largest error among the `results` of the hosts, as `Ok` if they pass.
fn judge_real(
    routine: Routine,
    operands: &[Number],
    results: &[Number],
    exact: Exact,
) -> Result<f64, f64> {
    let format = results[0].format().expect("a real result");
    let admit_all = |tolerance: Tolerance| {
        let mut errors = results.iter().map(|&result| tolerance.admit(result, exact, operands));
        errors.try_fold(0.0, |worst, error| Ok(error?.max(worst)))
    };
    let stated = Tolerance::stated(routine, format, operands, exact);
    let strict = admit_all(stated);
    if strict.is_ok() || !is_skewed(routine) {
        return strict;
    }
    let admit = |result: &Number| stated.admit(*result, exact, operands);
    let lies =
        |order| results.iter().any(|x| x.to_f64().partial_cmp(&exact.to_f64()) == Some(order));
    let may_be_right = format.bits() == 16
        && (results.iter().any(|result| admit(result).is_ok())
            || (lies(std::cmp::Ordering::Less) && lies(std::cmp::Ordering::Greater)));
    if !may_be_right {
        admit(&results[0])?;
    }
    admit_all(Tolerance::on_any_hardware(routine, format, stated))
}

fn judge_int(
    routine: Routine,
    operands: &[Number],
    results: &[Number],
    exact: i64,
) -> Result<f64, f64> {
    // C leaves the rounding of what no `long` holds unspecified. Reading poison would still panic.
    let fits = (i64::MIN as f64..i64::MAX as f64).contains(&operands[0].to_f64());
    let is_specified = fits || routine.function.row().signature.results != [Part::Long];
    let error = results.iter().map(|result| (result.to_i128() - i128::from(exact)).abs()).max();
    if routine.function == Function::Remquo {
        // C asks for the quotient's three lowest bits, where there is a quotient.
        let [x, y] = [0, 1].map(|index| operands[index].to_f64());
        let differs = |result: &Number| result.to_i128() != i128::from(exact % 8);
        return if results.iter().any(differs) && !(x % y).is_nan() { Err(1.0) } else { Ok(0.0) };
    }
    match error {
        Some(error @ 1..) if is_specified => Err(error as f64),
        _ => Ok(0.0),
    }
}

fn show(numbers: &[Number]) -> String {
    let show = |number: &Number| match number.format() {
        Some(_) => format!("{:e}", number.to_f64()),
        None => number.to_i128().to_string(),
    };
    numbers.iter().map(show).collect::<Vec<_>>().join(", ")
}

/// The references treat all NaNs alike, and never flush.
#[test]
fn canonicalize_quiets_and_flushes() {
    let routine = Function::Canonicalize.routines().next().unwrap();
    for &format in routine.formats {
        let run = |flushes_subnormals, bits| {
            let host = Host { flushes_subnormals, ..reference::host() };
            let types = Types::in_c(routine.function, format);
            host.run(routine, types, &[samples::with_bits(format, bits)])[0].to_bits() as u64
        };
        let (normal, sign) = (1 << format.fraction_bits(), 1 << (format.bits() - 1));
        let signaling = format.infinity_bits() + 1;
        assert_eq!(run(false, signaling), signaling + normal / 2);
        assert_eq!(run(true, signaling), signaling + normal / 2);
        assert_eq!(run(true, sign + normal - 1), sign);
        assert_eq!(run(true, normal), normal);
    }
}
