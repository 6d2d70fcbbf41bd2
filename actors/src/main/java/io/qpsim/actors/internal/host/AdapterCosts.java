package io.qpsim.actors.internal.host;

import io.qpsim.config.internal.DeviceProfile;

/** The time that one host's adapter takes for itself, as its profile says. */
final class AdapterCosts {
    final long completionNanos;
    private final long postNanos;
    private final double nanosPerMessage;
    private double freeAt;

    AdapterCosts(DeviceProfile.Costs costs) {
        completionNanos = costs.completion().toNanos();
        postNanos = costs.post().toNanos();
        nanosPerMessage = costs.messagesPerSecond() == 0 ? 0 : 1e9 / costs.messagesPerSecond();
    }

    /** How long a request that is posted now waits before it can start. */
    long delayOfPost(long now) {
        if (nanosPerMessage == 0) {
            return postNanos;
        }
        double start = Math.max((double) (now + postNanos), freeAt);
        freeAt = start + nanosPerMessage;
        return (long) start - now;
    }
}
