//! Logging that leaves the process's global logger to the host.

use std::fmt::Arguments;
use std::sync::LazyLock;

use log::{Level, Log, Record};

/// Logs a message at a `log::Level`, such as `Info`. The macros of the `log` crate would reach
/// only the host's logger, which a plugin cannot see.
macro_rules! log_message {
    ($level:ident, $($format:tt)+) => {
        $crate::framework::logging::write(
            ::log::Level::$level,
            module_path!(),
            format_args!($($format)+),
        )
    };
}
pub(crate) use log_message;

/// Sends a record to standard error if `GPUPASSES_LOG` asks for it, and to a Rust host's logger.
pub fn write(level: Level, module: &'static str, message: Arguments) {
    static OWN: LazyLock<env_logger::Logger> = LazyLock::new(|| {
        env_logger::Builder::from_env(env_logger::Env::new().filter("GPUPASSES_LOG")).build()
    });
    let mut record = Record::builder();
    let record =
        record.level(level).target(module).module_path_static(Some(module)).args(message).build();
    OWN.log(&record);
    if level <= log::STATIC_MAX_LEVEL && level <= log::max_level() {
        log::logger().log(&record);
    }
}
