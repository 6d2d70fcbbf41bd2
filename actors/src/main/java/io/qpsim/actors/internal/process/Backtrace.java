package io.qpsim.actors.internal.process;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Where a thread was. */
record Backtrace(List<Frame> frames) {
    static final Backtrace UNKNOWN = new Backtrace(List.of());
    /** The inline functions of rdma-core. We go by their names, for addr2line may put them in the file that uses them. */
    private static final String OF_THE_HEADERS =
            "(?:_*ibv_\\w+|rdma_(?:post_\\w+|get_\\w+_comp|reg_(?:msgs|read|write)|dereg_mr))";

    /** A file and a line, but not of the system's headers and libraries, whose inline functions the program only calls. */
    private static final Pattern OWN_LINE = Pattern.compile("(?: \\(inlined by\\) )?+(?!" + OF_THE_HEADERS
            + " )\\S+ at (?!/usr/include/)(?:.*/)?([^/?]+:[1-9]\\d*)(?: .*)?");

    private static final Pattern SYSTEM_LIBRARY =
            Pattern.compile(".*/(libc|libpthread|libstdc\\+\\+|libgcc_s|libasan|ld-linux[^/]*)\\.so[^/]*");

    /** The address is that of the instruction after a call, or of one that has crashed. */
    record Frame(String file, long address) {}

    /** {@code crashed} says that the first frame outside libc's signal code is of the very instruction. */
    static Backtrace of(Request trace, int pid, boolean crashed) {
        List<Frame> frames = new ArrayList<>();
        for (int index = 0; trace.hasMore(); index++) {
            String file = trace.bytes().toUtf8();
            long address = trace.word() - (crashed && index == 1 ? 0 : 1);
            if (!SYSTEM_LIBRARY.matcher(file).matches()) {
                frames.add(new Frame(file.isEmpty() ? Task.executableOf(pid) : file, address));
            }
        }
        return new Backtrace(frames);
    }

    /** Such as " at server.c:42". Empty without debug information, or without binutils' addr2line. */
    String describe() {
        return frames.stream()
                .limit(4)
                .flatMap(Backtrace::linesOf)
                .findFirst()
                .map(line -> " at " + line)
                .orElse("");
    }

    private static Stream<String> linesOf(Frame frame) {
        try {
            Process lookUp = new ProcessBuilder(
                            "addr2line",
                            "--inlines",
                            "--functions",
                            "--pretty-print",
                            "--exe",
                            frame.file,
                            Long.toHexString(frame.address))
                    .redirectError(ProcessBuilder.Redirect.DISCARD)
                    .start();
            String lines = new String(lookUp.getInputStream().readAllBytes(), UTF_8);
            return lines.lines().map(OWN_LINE::matcher).filter(Matcher::matches).map(line -> line.group(1));
        } catch (IOException notInstalled) {
            return Stream.empty();
        }
    }
}
