package io.qpsim.actors.internal.runtime;

import com.typesafe.config.Config;
import java.util.concurrent.ThreadFactory;
import org.apache.pekko.actor.AbstractScheduler;
import org.apache.pekko.actor.Cancellable;
import org.apache.pekko.event.LoggingAdapter;
import scala.concurrent.ExecutionContext;
import scala.concurrent.duration.FiniteDuration;

/**
 * Takes the place of Pekko's scheduler and its thread. Our timers are the run's; Pekko's own only tidy up, and never
 * fire.
 */
public final class InertScheduler extends AbstractScheduler {
    /** Pekko calls this by reflection. */
    public InertScheduler(Config config, LoggingAdapter log, ThreadFactory threads) {}

    @Override
    @SuppressWarnings("deprecation") // It is abstract.
    public Cancellable schedule(
            FiniteDuration delay, FiniteDuration interval, Runnable action, ExecutionContext executor) {
        return Cancellable.alreadyCancelled();
    }

    @Override
    public Cancellable scheduleOnce(FiniteDuration delay, Runnable action, ExecutionContext executor) {
        return Cancellable.alreadyCancelled();
    }

    @Override
    public double maxFrequency() {
        return 1000;
    }
}
