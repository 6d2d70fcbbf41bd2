package io.qpsim.wire;

import io.qpsim.config.SettingException;
import io.qpsim.config.internal.TextFiles;
import io.qpsim.streams.internal.inspect.ib.ScriptChecks;
import io.qpsim.streams.internal.inspect.script.ScriptParser;
import io.qpsim.streams.internal.inspect.story.Findings;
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
    private final List<String> unchecked;
    private final int ignoredLines;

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

    private PacketScript(List<Entry> packets, Findings findings) {
        this.packets = packets;
        this.findings = findings.inOrder();
        unchecked = findings.unchecked();
        ignoredLines = findings.ignoredLines();
    }

    /**
     * Reads a file of up to 4 MiB.
     *
     * @throws SettingException if it cannot be read or parsed; the message starts with {@code FILE:LINE:COLUMN: }
     */
    public static PacketScript read(Path file) {
        return parse(file.toString(), TextFiles.read(file, MAX_BYTES));
    }

    /**
     * Reads a script that is in no file.
     *
     * @throws SettingException if it cannot be parsed; the message starts with {@code NAME:LINE:COLUMN: }
     */
    public static PacketScript parse(String name, String text) {
        Findings findings = new Findings();
        List<Entry> packets = ScriptParser.parse(name, text, findings);
        ScriptChecks.check(packets, findings);
        return new PacketScript(packets, findings);
    }

    /** In the order of the file. */
    public List<Entry> packets() {
        return packets;
    }

    /** In the order of their packets. */
    public List<Finding> findings() {
        return findings;
    }

    /** A sentence for each part that no check has seen, such as the Omni-Path packets. */
    public List<String> unchecked() {
        return unchecked;
    }

    /** How many lines have text that is in no packet, because it follows a '.' or a bare LRH. */
    public int ignoredLines() {
        return ignoredLines;
    }
}
