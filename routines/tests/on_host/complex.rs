//! Checks every function of the complex catalogue against libm's, and the operators against
//! libgcc's. `--nocapture` shows the worst errors.
//!
//! Errors are in ULP of the result's larger part, and for a quotient of each part. The real
//! functions that the routines call are correctly rounded here, so the error of a vendor's library
//! adds to these.

use std::f64::consts::PI;

use fastrand::Rng;
use gpupasses_routines::complex::{self, Body, Complex, Family, Row};
use gpupasses_routines::host::Host;
use gpupasses_routines::math::Tier;
use gpupasses_routines::numbers::{Float, Format};

use crate::support::c_library::{CFunction, ComplexSignature};
use crate::support::exact::Exact;
use crate::support::{Failures, reference, samples};

/// What "a few roundings" may add up to.
const ULPS: f64 = 4.0;

#[test]
fn float() {
    check_all(Format::Single);
}

#[test]
fn double() {
    check_all(Format::Double);
}

fn check_all(format: Format) {
    let host = Host { tier: Tier::Generic, ..reference::host() };
    let mut failures = Failures::default();
    for row in complex::catalogue() {
        let name = format!("{} on {}", row.stem, format.suffix());
        // Where libgcc's `double` operators fuse products, they miss a part that is exactly zero.
        let judged_as = if row.family == Family::Operator { Format::Double } else { format };
        let reference = reference_of(&row, judged_as);
        let mut worst = 0_f64;
        for parts in operands(&row, format) {
            let (results, exact) = (run(&host, &row, format, &parts), reference.call(&parts));
            match judge(&row, format, &parts, &results, &exact) {
                Some(error) => worst = worst.max(error),
                None => failures.add(&name, || {
                    let show = |all: &[Exact]| all.iter().map(|x| x.to_f64()).collect::<Vec<_>>();
                    format!("{parts:?} gave {:?}, not {:?}", show(&results), show(&exact))
                }),
            }
        }
        println!("{name}: within {worst:.2} ULP");
    }
    failures.assert_none();
}

fn reference_of(row: &Row<&Host>, format: Format) -> CFunction<ComplexSignature> {
    let (suffix, signature) = match row.body {
        _ if row.family == Family::Operator => ("dc3", ComplexSignature::Operator),
        Body::ToReal(_) => ("", ComplexSignature::ToReal),
        Body::Unary(_) => ("", ComplexSignature::Unary),
        Body::Binary(_) => ("", ComplexSignature::Binary),
    };
    // SAFETY: A row has the signature of the C function of its name.
    let found = unsafe { CFunction::find(&format!("{}{suffix}", row.stem), signature, format) };
    found.unwrap_or_else(|| panic!("the host's libraries lack {}", row.stem))
}

fn run<'a>(host: &'a Host, row: &Row<&'a Host>, format: Format, parts: &[f64]) -> Vec<Exact> {
    let x = |index: usize| Float::constant(host, format, parts[index]);
    let z = |index: usize| Complex::new(x(2 * index), x(2 * index + 1));
    let result = match row.body {
        Body::ToReal(body) => return vec![body(z(0)).value.into()],
        Body::Unary(body) => body(z(0)),
        Body::Binary(body) => body(z(0), z(1)),
    };
    vec![result.re.value.into(), result.im.value.into()]
}

/// The parts of the operands of each case.
fn operands(row: &Row<&Host>, format: Format) -> Vec<Vec<f64>> {
    let rng = &mut samples::generator();
    if !matches!(row.body, Body::Binary(_)) {
        let random = (0..6_000).map(|_| random(rng, format).to_vec());
        return special_pairs(format).into_iter().chain(random).collect();
    }
    let mut cases = Vec::new();
    if row.family == Family::Operator {
        let special = [0.0, 1.0, 3.0, f64::INFINITY, f64::NAN].into_iter().flat_map(|x| [x, -x]);
        cases = samples::combinations(&vec![special.collect(); 4]);
    }
    for _ in 0..6_000 {
        let z = random(rng, format);
        let w = match row.family {
            Family::Operator => random(rng, format),
            _ => [(); 2].map(|()| samples::within_exponent(rng, format, 4).to_f64()),
        };
        cases.push([z, w].concat());
    }
    cases
}

fn special_pairs(format: Format) -> Vec<Vec<f64>> {
    samples::combinations(&vec![samples::special(format).iter().map(|x| x.to_f64()).collect(); 2])
}

fn random(rng: &mut Rng, format: Format) -> [f64; 2] {
    let mut part = || match rng.u8(..5) {
        0 => samples::anywhere(rng, format),
        1 => samples::within_exponent(rng, format, format.bits() as i32),
        2 => samples::within_exponent(rng, format, 3),
        _ => samples::near_landmark(rng, format),
    };
    let parts = [part().to_f64(), part().to_f64()];
    let (sine, cosine) = samples::uniform(rng, (-PI, PI)).sin_cos();
    let radius = match rng.u8(..6) {
        0 => samples::near(rng, format, 1.0).to_f64(),
        1 => parts[0],
        _ => return parts,
    };
    [cosine, sine].map(|part| samples::rounded(format, radius * part))
}

/// The error, if the `results` pass.
fn judge(
    row: &Row<&Host>,
    format: Format,
    parts: &[f64],
    results: &[Exact],
    exact: &[Exact],
) -> Option<f64> {
    let Some(bound) = bound(row, format, parts) else { return Some(0.0) };
    let larger = exact.iter().filter(|part| part.is_finite()).max_by_key(|part| part.exponent);
    let mut worst = 0_f64;
    for (place, (&result, &expected)) in results.iter().zip(exact).enumerate() {
        // Annex G asks only that such a result be infinite, which one part makes it.
        if row.family == Family::Operator && expected.is_nan && !exact[1 - place].is_nan {
            continue;
        }
        let is_special = expected.is_zero() || !expected.is_finite();
        let is_sign_free = match row.family {
            Family::Elementary => false,
            _ if is_special => is_sign_unspecified(row, parts, exact, place),
            // A part that is a sum of products may cancel.
            _ => matches!(row.body, Body::Binary(_)),
        };
        let signed = Exact { is_negative: expected.is_negative, ..result };
        if is_special || result.is_nan {
            (if is_sign_free { signed } else { result }).is_same(expected).then_some(())?;
        } else {
            (is_sign_free || result == signed).then_some(())?;
            let scale = if row.stem == "__div" { expected } else { *larger? };
            worst = worst.max(expected.distance(result, format, scale));
        }
    }
    (worst <= bound).then_some(worst)
}

/// The error allowed on these operands, if anything is promised of them.
fn bound(row: &Row<&Host>, format: Format, parts: &[f64]) -> Option<f64> {
    match (row.stem, parts) {
        // As in libgcc, each of the four products may overflow by itself.
        ("__mul", &[a, b, c, d]) if parts.iter().all(|part| part.is_finite()) => {
            let largest = a.abs().max(b.abs()) * c.abs().max(d.abs());
            samples::rounded(format, largest).is_finite().then_some(ULPS)
        }
        ("__div", _) => Some(5.0),
        // The absolute error of w log z becomes a relative one of the power.
        ("cpow", &[x, y, a, b]) => {
            let logarithm = x.abs().max(y.abs()).ln().abs() + PI;
            Some(ULPS * (1.0 + a.hypot(b) * logarithm))
        }
        _ => Some(if row.family == Family::Elementary { 0.0 } else { ULPS }),
    }
}

/// Whether Annex G of the C standard leaves open the sign of the zero or infinity at `place`.
fn is_sign_unspecified(row: &Row<&Host>, parts: &[f64], exact: &[Exact], place: usize) -> bool {
    let has_nan = parts.iter().any(|part| part.is_nan()) || exact.iter().any(|part| part.is_nan);
    let has_finite_part = parts.iter().any(|part| part.is_finite());
    match row.stem {
        _ if row.family == Family::Operator => exact[place].is_zero(),
        "cabs" | "carg" => false,
        "csinh" | "ccosh" | "csin" | "ccos" => has_nan,
        "cexp" | "ctanh" | "ctan" if !has_finite_part => true,
        // Beside a NaN only a part that is passed on has a sign.
        _ => has_nan && Exact::from(parts[place]) != exact[place],
    }
}

/// In a wider format no term would overflow, so here the reference computes in `double` too.
#[test]
fn a_product_with_a_nan_part_is_infinite_if_a_term_overflows() {
    let host = reference::host();
    let (row, format) = complex::named("__muldc3").unwrap();
    let in_double = reference_of(&row, Format::Single);
    let cases = samples::combinations(&vec![vec![f64::NAN, 0.0, 1.0, 1e300, -1e300]; 4]);
    for parts in cases.iter().filter(|parts| parts.iter().any(|part| part.is_nan())) {
        let (results, expected) = (run(&host, &row, format, parts), in_double.call(parts));
        assert!(results[0].is_same(expected[0]) && results[1].is_same(expected[1]), "{parts:?}");
    }
}

/// libm computes e^(w log z) here too, which is NaN for some z.
#[test]
fn the_power_zero_is_one() {
    let host = reference::host();
    let (row, format) = complex::named("cpow").unwrap();
    for z in special_pairs(format) {
        assert_eq!(run(&host, &row, format, &[z[0], z[1], 0.0, 0.0]), [1.0, 0.0].map(Exact::from));
    }
}
