//! What the system tells of the CPU: its name, a core's count of cycles, and a thread's time.

#[cfg(target_os = "linux")]
pub use linux::{Core, thread_time};
#[cfg(not(target_os = "linux"))]
pub use not_linux::{Core, thread_time};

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
    use perf_event::{Builder, Counter};
    use rustix::thread::{CpuSet, sched_getaffinity, sched_getcpu, sched_setaffinity};

    /// Keeps the calling thread, and any that it starts, on one core until it is dropped.
    pub struct Core {
        counter: Option<(Counter, &'static str)>,
        allowed_before: Option<CpuSet>,
    }

    impl Core {
        /// A hybrid CPU's counter counts on only one kind of core, so this looks for one.
        pub fn claim() -> Self {
            let Ok(allowed) = sched_getaffinity(None) else {
                return Self { counter: open_counter(), allowed_before: None };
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
            Self { counter, allowed_before: Some(allowed) }
        }

        pub fn cycles(&mut self) -> Option<u64> {
            self.counter.as_mut()?.0.read().ok()
        }

        pub fn counter_name(&self) -> Option<&'static str> {
            Some(self.counter.as_ref()?.1)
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
    fn open_counter() -> Option<(Counter, &'static str)> {
        let open = |user_only, name| {
            let mut builder = Builder::new(Hardware::CPU_CYCLES);
            let counter = builder.exclude_kernel(user_only).pinned(true).enabled(true).build();
            let mut counter = counter.ok()?;
            // Some virtual machines offer a counter that never moves.
            (counter.read().ok()? < counter.read().ok()?).then_some((counter, name))
        };
        open(false, "hardware counter").or_else(|| open(true, "hardware counter, user mode only"))
    }

    /// How long the calling thread has had a core.
    pub fn thread_time() -> Option<Duration> {
        nix::time::ClockId::CLOCK_THREAD_CPUTIME_ID.now().ok().map(Duration::from)
    }

    #[test]
    fn a_claim_pins_the_thread_until_it_is_dropped() {
        let allowed = || sched_getaffinity(None).unwrap();
        let (before, core) = (allowed(), Core::claim());
        assert_eq!(allowed().count(), 1);
        drop(core);
        assert_eq!(allowed(), before);
    }
}

#[cfg(not(target_os = "linux"))]
mod not_linux {
    pub struct Core;

    impl Core {
        pub fn claim() -> Self {
            Self
        }

        pub fn cycles(&mut self) -> Option<u64> {
            None
        }

        pub fn counter_name(&self) -> Option<&'static str> {
            None
        }
    }

    pub fn thread_time() -> Option<std::time::Duration> {
        None
    }
}
