package io.qpsim.scenarios.internal.cli;

import io.qpsim.scenarios.internal.report.EventLadder;
import io.qpsim.scenarios.internal.testing.PageWriter;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;

/** The page of {@code --report}, for a Java test. It must need none of the command line's optional libraries. */
public final class TestPage implements PageWriter {
    @Override
    public void write(FailedTest test, OutputStream out) throws IOException {
        HtmlReport page = new HtmlReport("test");
        page.add(
                new HtmlReport.Heading(
                        Path.of(test.name()), test.name(), test.transport().toString(), "seed " + test.seed(), false),
                test.text(),
                EventLadder.of(test.events(), test.transport()));
        page.writeTo(out);
    }
}
