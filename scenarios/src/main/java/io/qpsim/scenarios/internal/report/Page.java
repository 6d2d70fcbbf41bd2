package io.qpsim.scenarios.internal.report;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.Base64;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** Puts the page, its style, its scripts and its data into one file. */
public final class Page {
    private static final String DATA = "<!-- data -->";
    private static final Pattern SCRIPT = Pattern.compile("<script src=\"(\\w+\\.js)\"></script>");

    private Page() {}

    /** Each block is gzipped JSON. It goes in as Base64, so nothing in it can be taken for markup. */
    public static void write(List<byte[]> blocks, OutputStream out) throws IOException {
        String page = resource("report.html")
                .replace(
                        "<link rel=\"stylesheet\" href=\"report.css\">",
                        "<style>\n" + resource("report.css") + "</style>");
        for (MatchResult script : SCRIPT.matcher(page).results().toList()) {
            page = page.replace(script.group(), "<script>\n" + resource(script.group(1)) + "</script>");
        }
        int data = page.indexOf(DATA);
        out.write(page.substring(0, data).getBytes(UTF_8));
        for (byte[] block : blocks) {
            out.write("<script type=\"application/gzip\">".getBytes(UTF_8));
            out.write(Base64.getEncoder().encode(block));
            out.write("</script>\n".getBytes(UTF_8));
        }
        out.write(page.substring(data + DATA.length()).getBytes(UTF_8));
    }

    private static String resource(String name) throws IOException {
        try (InputStream in = requireNonNull(Page.class.getResourceAsStream(name), name)) {
            return new String(in.readAllBytes(), UTF_8);
        }
    }
}
