package io.qpsim.actors.internal.process;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.Objects.requireNonNull;

import io.qpsim.actors.internal.host.HostActor;
import io.qpsim.codes.Transport;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** What a host shows under /sys, /dev and /proc, as far as programs look there. {@code files.c} leads them here. */
final class HostFiles {
    private final Path root;

    private HostFiles(Path root) {
        this.root = root;
    }

    static void writeOnce(Path root, HostActor host) {
        try {
            if (!Files.exists(root)) {
                HostFiles files = new HostFiles(root);
                files.describeAdapter(host);
                files.describeMachine(host);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private void describeAdapter(HostActor host) throws IOException {
        String device = "sys/class/infiniband/" + host.device().name().replace('/', '_');
        boolean isIb = host.transport() == Transport.IB;
        // UCX takes a device only if this is a character device.
        Path devices = Files.createDirectories(root.resolve("dev/infiniband"));
        for (String name : List.of("uverbs0", "rdma_cm")) {
            Files.createSymbolicLink(devices.resolve(name), Path.of("/dev/null"));
        }
        write("sys/class/infiniband_verbs/uverbs0/ibdev", host.device().name());
        write(device + "/node_type", host.transport() == Transport.IWARP ? "4: RNIC" : "1: CA");
        write(device + "/device/numa_node", "-1");
        write(device + "/device/local_cpus", "ffffffff");
        write(device + "/device/vendor", "0x0000");
        write(device + "/device/device", "0x0000");
        write(device + "/device/net/eth0/dev_port", "0");
        write(device + "/ports/1/state", "4: ACTIVE");
        write(device + "/ports/1/link_layer", isIb ? "InfiniBand" : "Ethernet");
        for (int index = 0; index < host.port().gids().size() && !isIb; index++) {
            write(device + "/ports/1/gid_attrs/ndevs/" + index, "eth0");
            write(
                    device + "/ports/1/gid_attrs/types/" + index,
                    host.transport() == Transport.ROCE ? "RoCE v2" : "IB/RoCE v1");
        }
    }

    /** Each host is a machine of its own, whose cycle counter runs at 1 GHz. */
    private void describeMachine(HostActor host) throws IOException {
        write("sys/class/net/lo/operstate", "unknown");
        write("sys/class/net/eth0/operstate", "up");
        write("sys/class/net/eth0/speed", Long.toString(host.port().bitsPerSecond() / 1_000_000));
        write(
                "proc/sys/kernel/random/boot_id",
                "%08x-0000-4000-8000-%012x"
                        .formatted(host.address().bits(), host.address().bits()));
        write(
                "proc/cpuinfo",
                Files.readString(Path.of("/proc/cpuinfo"), ISO_8859_1)
                        .replaceAll("(?m)^(cpu MHz\\s*:).*", "$1 1000.000")
                        .replaceAll("(?m)^(bogomips\\s*:).*", "$1 2000.00")
                        .replaceAll("@ [\\d.]+GHz", "@ 1.00GHz"));
    }

    private void write(String path, String line) throws IOException {
        Path file = root.resolve(path);
        Files.createDirectories(requireNonNull(file.getParent()));
        Files.writeString(file, line + "\n");
    }
}
