package io.qpsim.scenarios.internal.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import ch.qos.logback.classic.Logger;
import ch.qos.logback.classic.LoggerContext;
import ch.qos.logback.classic.encoder.JsonEncoder;
import ch.qos.logback.classic.encoder.PatternLayoutEncoder;
import ch.qos.logback.classic.spi.ILoggingEvent;
import ch.qos.logback.core.ConsoleAppender;
import ch.qos.logback.core.encoder.Encoder;
import org.slf4j.LoggerFactory;

/** Sets Logback up in code, so that no jar of ours needs a {@code logback.xml}. Lines carry virtual time only. */
final class Logging {
    /** SLF4J gives a stand-in to a thread that asks while another starts it. Here the second waits. */
    private static final LoggerContext CONTEXT = (LoggerContext) LoggerFactory.getILoggerFactory();

    private static final String RUN = "%X{file} %X{transport} seed %X{seed}: ";
    private static final String EVENT = "%14X{vtime} %-5level %X{host} %X{qp} %msg";

    enum Level {
        OFF,
        ERROR,
        WARN,
        INFO,
        DEBUG,
        TRACE
    }

    enum Format {
        TEXT,
        JSON
    }

    private Logging() {}

    static LoggerContext context() {
        return CONTEXT;
    }

    static void configure(Level level, Format format) {
        configure(level, format, false);
    }

    /** A line of JSON always names its run. */
    static void configure(Level level, Format format, boolean textNamesTheRun) {
        LoggerContext context = context();
        context.reset();
        Encoder<ILoggingEvent> encoder = format == Format.JSON ? json() : text(textNamesTheRun ? RUN + EVENT : EVENT);
        encoder.setContext(context);
        encoder.start();
        ConsoleAppender<ILoggingEvent> appender = new ConsoleAppender<>();
        appender.setContext(context);
        appender.setTarget("System.err");
        appender.setEncoder(encoder);
        appender.start();
        Logger root = context.getLogger(Logger.ROOT_LOGGER_NAME);
        root.setLevel(level == Level.OFF ? ch.qos.logback.classic.Level.OFF : ch.qos.logback.classic.Level.ERROR);
        root.addAppender(appender);
        context.getLogger("io.qpsim").setLevel(ch.qos.logback.classic.Level.toLevel(level.name()));
        if (level == Level.WARN) {
            // Whoever starts the peer must know when a live run listens.
            context.getLogger("io.qpsim.live").setLevel(ch.qos.logback.classic.Level.INFO);
        }
    }

    private static Encoder<ILoggingEvent> text(String line) {
        PatternLayoutEncoder encoder = new PatternLayoutEncoder();
        encoder.setPattern("%replace(" + line + "){'\\p{Cc}', ' '}%n");
        encoder.setCharset(UTF_8);
        return encoder;
    }

    private static Encoder<ILoggingEvent> json() {
        JsonEncoder encoder = new JsonEncoder();
        encoder.setWithSequenceNumber(false);
        encoder.setWithTimestamp(false);
        encoder.setWithNanoseconds(false);
        encoder.setWithThreadName(false);
        encoder.setWithContext(false);
        encoder.setWithArguments(false);
        return encoder;
    }
}
