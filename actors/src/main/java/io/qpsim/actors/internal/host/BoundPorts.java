package io.qpsim.actors.internal.host;

import io.qpsim.actors.internal.adapter.EphemeralPorts;
import io.qpsim.actors.internal.memory.Checks;
import io.qpsim.codes.Errno;
import io.qpsim.verbs.Listener;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The ports of one port space that ids have bound. */
final class BoundPorts {
    /** One id's hold on a port. */
    final class Binding {
        final int port;
        final boolean isWildcard;
        boolean reusable;

        private Binding(int port, boolean isWildcard, boolean reusable) {
            this.port = port;
            this.isWildcard = isWildcard;
            this.reusable = reusable;
        }

        /** As in {@code cma_check_port}. */
        void requireAlone() {
            for (Binding other : byPort.getOrDefault(port, List.of())) {
                Checks.require(
                        other == this || (reusable && other.reusable),
                        isWildcard || other.isWildcard ? Errno.EADDRNOTAVAIL : Errno.EADDRINUSE,
                        "another id has port " + port);
            }
        }

        void release() {
            List<Binding> holders = byPort.get(port);
            if (holders != null && holders.remove(this) && holders.isEmpty()) {
                byPort.remove(port);
                ephemeral.free(port);
            }
        }
    }

    private final EphemeralPorts ephemeral = new EphemeralPorts();
    private final Map<Integer, List<Binding>> byPort = new HashMap<>();

    /** Port 0 takes a free one. */
    Binding bind(int port, boolean isWildcard, boolean reusable) {
        Binding binding = new Binding(port == 0 ? ephemeral.take() : port, isWildcard, reusable);
        binding.requireAlone();
        return hold(binding);
    }

    /** For a {@link Listener}, which leaves it to the adapter to find the port taken. */
    Binding share(int port) {
        return hold(new Binding(port, false, false));
    }

    private Binding hold(Binding binding) {
        ephemeral.reserve(binding.port);
        byPort.computeIfAbsent(binding.port, unused -> new ArrayList<>(1)).add(binding);
        return binding;
    }
}
