//! The CPU's own count of its cycles, where the system offers it.

pub use system::Counter;

#[cfg(target_os = "linux")]
mod system {
    use perf_event::Builder;
    use perf_event::events::Hardware;

    pub struct Counter {
        event: perf_event::Counter,
        pub description: &'static str,
    }

    impl Counter {
        /// Counting in the kernel too, which compiled keying calls, needs privileges.
        pub fn open() -> Option<Self> {
            let open = |user_only, description| {
                let mut builder = Builder::new(Hardware::CPU_CYCLES);
                let event = builder.exclude_kernel(user_only).pinned(true).enabled(true).build();
                let mut counter = Self { event: event.ok()?, description };
                // Some virtual machines offer a counter that never moves.
                (counter.read()? < counter.read()?).then_some(counter)
            };
            open(false, "hardware counter")
                .or_else(|| open(true, "hardware counter, user mode only"))
        }

        pub fn read(&mut self) -> Option<u64> {
            self.event.read().ok()
        }
    }
}

#[cfg(not(target_os = "linux"))]
mod system {
    pub struct Counter {
        pub description: &'static str,
    }

    impl Counter {
        pub fn open() -> Option<Self> {
            None
        }

        pub fn read(&mut self) -> Option<u64> {
            None
        }
    }
}
