//! What the system tells of the CPU: its name, a core's count of cycles, and a thread's time.

#[cfg(target_os = "linux")]
pub use linux::{Core, thread_time};
#[cfg(not(target_os = "linux"))]
pub use not_linux::{Core, thread_time};

/// A hardware counter of the calling thread's cycles.
pub struct Counter {
    /// The count, or `None` once it has missed some.
    pub read: Box<dyn FnMut() -> Option<u64>>,
    /// Whether it goes on while the system works for the thread.
    pub counts_system: bool,
}

#[cfg(target_arch = "x86_64")]
pub fn name() -> String {
    let cpuid = raw_cpuid::CpuId::new();
    let brand = cpuid.get_processor_brand_string();
    let brand = brand.as_ref().map_or("x86-64", |brand| brand.as_str().trim());
    // Virtual machines often blank the model out of the brand.
    match cpuid.get_feature_info() {
        Some(info) => format!("{brand} (family {}, model {})", info.family_id(), info.model_id()),
        None => brand.into(),
    }
}

#[cfg(not(target_arch = "x86_64"))]
pub fn name() -> String {
    format!("{} on {}", std::env::consts::ARCH, std::env::consts::OS)
}

#[cfg(target_os = "linux")]
mod linux {
    use std::time::Duration;

    use perf_event::events::Hardware;
    use perf_event::{Builder, CountAndTime};
    use rustix::thread::{CpuSet, sched_getaffinity, sched_getcpu, sched_setaffinity};

    use super::Counter;

    /// Keeps the calling thread, and any that it starts, on one core until it is dropped.
    pub struct Core {
        allowed_before: Option<CpuSet>,
    }

    impl Core {
        /// A hybrid CPU's counter counts on only one kind of core, so this looks for one.
        pub fn claim() -> (Self, Option<Counter>) {
            let Ok(allowed) = sched_getaffinity(None) else {
                return (Self { allowed_before: None }, open_counter());
            };
            let pin = |cpu| {
                let mut only = CpuSet::new();
                only.set(cpu);
                // A thread that may not be pinned can still be timed.
                let _ = sched_setaffinity(None, &only);
            };
            let current = sched_getcpu();
            let mut cpus: Vec<_> =
                (0..CpuSet::MAX_CPU).filter(|&cpu| allowed.is_set(cpu)).collect();
            cpus.sort_by_key(|&cpu| cpu != current);
            let counter = cpus.iter().find_map(|&cpu| {
                pin(cpu);
                open_counter()
            });
            if let (None, Some(&first)) = (&counter, cpus.first()) {
                pin(first);
            }
            (Self { allowed_before: Some(allowed) }, counter)
        }
    }

    impl Drop for Core {
        fn drop(&mut self) {
            if let Some(allowed) = &self.allowed_before {
                let _ = sched_setaffinity(None, allowed);
            }
        }
    }

    /// Counting in the kernel too, which compiled keying calls, needs privileges.
    fn open_counter() -> Option<Counter> {
        let open = |counts_system: bool| {
            let mut builder = Builder::new(Hardware::CPU_CYCLES);
            let counter = builder.exclude_kernel(!counts_system).pinned(true).enabled(true).build();
            let mut counter = counter.ok()?;
            // Once the kernel has evicted a pinned counter, reading it fails.
            let mut read = move || complete(counter.read_count_and_time().ok()?);
            // Some virtual machines offer a counter that never moves.
            (read()? < read()?).then(|| Counter { read: Box::new(read), counts_system })
        };
        open(true).or_else(|| open(false))
    }

    /// The count, unless the counter was off for a while, as on the other kind of a hybrid's cores.
    fn complete(reading: CountAndTime) -> Option<u64> {
        const MOST_MISSED_NS: u64 = 1_000_000;
        let missed_ns = reading.time_enabled.saturating_sub(reading.time_running);
        (missed_ns <= MOST_MISSED_NS).then_some(reading.count)
    }

    /// How long the calling thread has had a core.
    pub fn thread_time() -> Option<Duration> {
        nix::time::ClockId::CLOCK_THREAD_CPUTIME_ID.now().ok().map(Duration::from)
    }

    #[test]
    fn a_counter_that_was_off_for_a_while_has_no_count() {
        let read = |time_running| {
            complete(CountAndTime { count: 7, time_enabled: 1_000_000_000, time_running })
        };
        assert_eq!([1_000_000_000, 900_000_000].map(read), [Some(7), None]);
    }

    #[test]
    fn a_claim_pins_the_thread_until_it_is_dropped() {
        let allowed = || sched_getaffinity(None).unwrap();
        let (before, (core, _)) = (allowed(), Core::claim());
        assert_eq!(allowed().count(), 1);
        drop(core);
        assert_eq!(allowed(), before);
    }
}

#[cfg(not(target_os = "linux"))]
mod not_linux {
    pub struct Core;

    impl Core {
        pub fn claim() -> (Self, Option<super::Counter>) {
            (Self, None)
        }
    }

    pub fn thread_time() -> Option<std::time::Duration> {
        None
    }
}
