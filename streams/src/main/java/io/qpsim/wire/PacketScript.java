package io.qpsim.wire;

import io.qpsim.config.SettingException;
import io.qpsim.config.internal.TextFiles;
import io.qpsim.streams.internal.check.Findings;
import io.qpsim.streams.internal.check.ScriptChecks;
import io.qpsim.streams.internal.script.ScriptParser;
import java.nio.file.Path;
import java.util.List;

/**
 * A list of raw packets in the format of Intel's {@code hfi1_pkt_send}. Unless it says otherwise, they go from LID 1 to
 * LID 2.
 */
public final class PacketScript {
    private static final long MAX_BYTES = 4 << 20;

    private final List<Entry> packets;
    private final List<Finding> findings;

    /** One packet, flaws and all. */
    public interface Entry {
        /** From the LRH on, without the CRCs. */
        Bytes bytes();

        /** Where it begins in the file. */
        int line();

        /** Whether it is to be sent with a wrong ICRC. */
        boolean badIcrc();

        /** Whether it is to end with the mark of a bad packet, which makes a receiver drop it. */
        boolean endsBad();

        /** Such a packet is built, but neither decoded nor checked. */
        boolean isOmniPath();

        /** A line that names the packet, then a line for each header. */
        String describe();
    }

    private PacketScript(List<Entry> packets, List<Finding> findings) {
        this.packets = packets;
        this.findings = findings;
    }

    /**
     * Reads a file of up to 4 MiB.
     *
     * @throws SettingException if it cannot be read or parsed; the message starts with {@code FILE:LINE:COLUMN: }
     */
    public static PacketScript read(Path file) {
        Findings findings = new Findings();
        List<Entry> packets = ScriptParser.parse(file.toString(), TextFiles.read(file, MAX_BYTES), findings);
        ScriptChecks.check(packets, findings);
        return new PacketScript(packets, findings.inOrder());
    }

    /** In the order of the file. */
    public List<Entry> packets() {
        return packets;
    }

    /** In the order of their packets. */
    public List<Finding> findings() {
        return findings;
    }
}
