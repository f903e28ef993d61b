//! `pow` with one operand known, held to the bound of the general routine.

use gpupasses_routines::host::{Host, Number};
use gpupasses_routines::math::{ConstantPower, Function, log2_extended, pow_with_logarithm};
use gpupasses_routines::numbers::{Float, Format};

use crate::math::Tolerance;
use crate::support::c_library::Value;
use crate::support::reference::{self, Reference};
use crate::support::{Failures, samples};

const BOUNDS: [(Format, f64); 2] = [(Format::Single, 4.0), (Format::Double, 2.0)];

fn check(failures: &mut Failures, bound: f64, operands: [Number; 2], results: &[Number]) {
    let pow = Reference::of(Function::Pow, operands[0].format().unwrap());
    let [Value::Real(exact)] = pow.call(&operands)[..] else { panic!("pow has one result") };
    for &result in results {
        if let Err(error) = Tolerance::ulps(bound).admit(result, exact, &operands) {
            let [x, y, result] = [operands[0], operands[1], result].map(Number::to_f64);
            failures.add(&format!("{:?}", operands[0].format()), || {
                format!("pow({x:e}, {y:e}) gave {result:e}, {error:.3} ULP off")
            });
        }
    }
}

/// Special and random operands, and those near each of `ends`.
fn operands(format: Format, ends: &[f64], range: (f64, f64)) -> Vec<Number> {
    let rng = &mut samples::generator();
    let mut numbers = samples::special(format);
    for &end in ends {
        numbers.extend((-4..=4).map(|steps| samples::stepped(Number::float(format, end), steps)));
        numbers.extend((0..60).map(|_| samples::near(rng, format, end)));
    }
    for _ in 0..400 {
        numbers.push(samples::anywhere(rng, format));
        numbers.push(Number::float(format, samples::uniform(rng, range)));
    }
    numbers
}

/// The exponents at which a result overflows, becomes subnormal, and becomes zero.
fn range_ends(format: Format) -> [f64; 3] {
    let (bias, bits) = (f64::from(format.bias()), f64::from(format.fraction_bits()));
    [bias + 1.0, 1.0 - bias, -bias - bits]
}

#[test]
fn every_exponent() {
    let mut failures = Failures::default();
    let hosts = [0.0, -1.0, 1.0].map(|skew| Host { skew, ..reference::host() });
    for (format, bound) in BOUNDS {
        for exponent in (-128..=128).map(|quarters| f64::from(quarters) / 4.0) {
            let powers = [true, false]
                .map(|approximates| ConstantPower::new(exponent, format, approximates, false));
            let [Some(approximate), Some(portable)] = powers else {
                assert!([-1.0, 0.0, 1.0].contains(&exponent), "no routine for {exponent}");
                continue;
            };
            let ends = range_ends(format).map(|end| (end / exponent).exp2());
            for x in operands(format, &ends, (-1.0, 4.0)) {
                // The hardware is exact at 1, and a stand-in that errs is not.
                let skewed = &hosts[..if x.to_f64() == 1.0 { 1 } else { 3 }];
                let runs =
                    skewed.iter().map(|host| (approximate, host)).chain([(portable, &hosts[0])]);
                let results: Vec<_> = runs
                    .map(|(power, host)| power.of(Float::<&Host>::new(host, x)).value)
                    .collect();
                check(&mut failures, bound, [x, Number::float(format, exponent)], &results);
            }
        }
    }
    failures.assert_none();
}

#[test]
fn other_exponents_have_no_routine() {
    for exponent in [0.1, 32.25, -33.0, f64::INFINITY, f64::NAN] {
        assert!(ConstantPower::new(exponent, Format::Single, true, false).is_none());
    }
    let flushing = |exponent| ConstantPower::new(exponent, Format::Single, true, true);
    assert!(flushing(5.0).is_some() && flushing(6.0).is_none());
}

#[test]
fn some_bases() {
    let (mut failures, host) = (Failures::default(), reference::host());
    for (format, bound) in BOUNDS {
        for base in [10.0, 0.999, 1.0001, std::f64::consts::E, 0.3, 1e30, 1e-40] {
            let x = Float::constant(&host, format, base);
            let ends = range_ends(format).map(|end| end / x.value.to_f64().log2());
            for y in operands(format, &ends, (-4.0, 4.0)) {
                let result = pow_with_logarithm(x, log2_extended(x), Float::new(&host, y));
                check(&mut failures, bound, [x.value, y], &[result.value]);
            }
        }
    }
    failures.assert_none();
}
