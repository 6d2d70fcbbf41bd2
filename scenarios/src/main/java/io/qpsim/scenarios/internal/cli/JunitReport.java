package io.qpsim.scenarios.internal.cli;

import io.qpsim.scenarios.internal.cause.Line;
import io.qpsim.scenarios.internal.run.Failure;
import io.qpsim.scenarios.internal.run.FailureText;
import io.qpsim.scenarios.internal.run.Result;
import java.io.IOException;
import java.io.OutputStream;
import java.math.BigDecimal;
import java.util.List;
import javax.xml.stream.XMLOutputFactory;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamWriter;

/** Results for CI servers. Times are virtual, so the same runs give the same file. */
final class JunitReport {
    private JunitReport() {}

    static void write(List<Result> results, OutputStream stream) throws IOException {
        try {
            XMLStreamWriter xml = XMLOutputFactory.newDefaultFactory().createXMLStreamWriter(stream, "UTF-8");
            xml.writeStartDocument("UTF-8", "1.0");
            xml.writeCharacters("\n");
            xml.writeStartElement("testsuite");
            xml.writeAttribute("name", "qpsim");
            xml.writeAttribute("tests", Integer.toString(results.size()));
            xml.writeAttribute(
                    "failures",
                    Long.toString(results.stream()
                            .filter(result -> result.failure().isPresent())
                            .count()));
            xml.writeAttribute("errors", "0");
            for (Result result : results) {
                write(xml, result);
            }
            xml.writeCharacters("\n");
            xml.writeEndDocument();
            xml.close();
        } catch (XMLStreamException e) {
            throw new IOException(e.getMessage(), e);
        }
    }

    private static void write(XMLStreamWriter xml, Result result) throws XMLStreamException {
        xml.writeCharacters("\n  ");
        xml.writeStartElement("testcase");
        xml.writeAttribute(
                "classname", TextReport.printable(result.scenario().file().toString()));
        xml.writeAttribute(
                "name",
                TextReport.printable(
                        result.scenario().name() + " [" + result.variant() + ", seed " + result.seed() + "]"));
        xml.writeAttribute(
                "time", BigDecimal.valueOf(result.virtualTimeNanos(), 9).toPlainString());
        if (result.failure().isPresent()) {
            Failure failure = result.failure().get();
            xml.writeStartElement("failure");
            xml.writeAttribute("type", failure.kind().toString());
            xml.writeAttribute("message", TextReport.printable(failure.message()));
            xml.writeCharacters(Line.plain(FailureText.of(result)));
            xml.writeEndElement();
        } else if (!result.caveats().isEmpty()) {
            xml.writeStartElement("system-out");
            xml.writeCharacters(
                    Line.plain(result.caveats().stream().map(Line::new).toList()));
            xml.writeEndElement();
        }
        xml.writeEndElement();
    }
}
