package io.qpsim.scenarios.internal.cli;

import io.qpsim.scenarios.internal.cause.Line;
import io.qpsim.scenarios.internal.report.Ladder;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.List;

/** A file in a folder that cannot be run. It is reported as an error, and the rest of the folder is run. */
record BadFile(Path file, String message) {
    void print(PrintWriter out, PrintWriter err, boolean json) {
        message.lines().map(TextReport::printable).forEach(err::println);
        if (json) {
            out.println(JsonReport.of(this));
        }
    }

    void addTo(HtmlReport page) {
        page.add(
                new HtmlReport.Heading(file, String.valueOf(file.getFileName()), "error", "not run", false),
                Line.plain(lines()),
                Ladder.EMPTY);
    }

    List<Line> lines() {
        return message.lines().map(Line::new).toList();
    }
}
