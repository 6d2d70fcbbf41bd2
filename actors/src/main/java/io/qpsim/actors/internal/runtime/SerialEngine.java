package io.qpsim.actors.internal.runtime;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** The deterministic runtime: one message at a time, on the caller's thread. */
final class SerialEngine implements Engine {
    private final Policy policy;
    private final List<Runnable> ready = new ArrayList<>();

    SerialEngine(Policy policy) {
        this.policy = policy;
    }

    @Override
    public void execute(Runnable mailbox) {
        ready.add(mailbox);
    }

    @Override
    public void run(Pace pace) {
        while (!pace.isHalted()) {
            if (ready.isEmpty()) {
                pace.advance();
            } else {
                step();
            }
        }
    }

    /** Runs until no message is left, with no clock. */
    void drain() {
        while (!ready.isEmpty()) {
            step();
        }
    }

    @Override
    public List<Runnable> takeWaiting() {
        List<Runnable> waiting = List.copyOf(ready);
        ready.clear();
        return waiting;
    }

    private void step() {
        int last = ready.size() - 1;
        if (last > 0) {
            Collections.swap(ready, policy.pick(ready), last);
        }
        ready.remove(last).run();
    }
}
