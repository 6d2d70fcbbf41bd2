package io.qpsim.scenarios.internal.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.qpsim.scenarios.Fixtures;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.logging.Level;
import java.util.logging.Logger;
import java.util.regex.Pattern;
import org.openqa.selenium.By;
import org.openqa.selenium.Keys;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.chrome.ChromeDriverService;
import org.openqa.selenium.chrome.ChromeOptions;
import org.openqa.selenium.interactions.Actions;
import org.openqa.selenium.logging.LogType;

/** Headless Chromium. Selenium is given both programs, so that it downloads nothing. */
final class Browser implements AutoCloseable {
    /** It warns of having no DevTools bindings for this Chromium, which nothing here uses. */
    private static final Logger SELENIUM = Logger.getLogger("org.openqa.selenium");

    private final ChromeDriver driver;

    Browser() {
        SELENIUM.setLevel(Level.SEVERE);
        ChromeOptions options = new ChromeOptions()
                .setBinary(onPath("chromium"))
                .addArguments("--headless", "--disable-background-networking", "--window-size=1440,1000");
        if (System.getProperty("user.name").equals("root")) {
            options.addArguments("--no-sandbox");
        }
        driver = new ChromeDriver(
                new ChromeDriverService.Builder()
                        .usingDriverExecutable(onPath("chromedriver"))
                        .build(),
                options);
    }

    void open(Path page) {
        driver.get(page.toUri().toString());
        settle();
    }

    void click(String selector) {
        driver.findElement(By.cssSelector(selector)).click();
        settle();
    }

    void clickField(String name) {
        ((WebElement) script(
                        "return [...document.querySelectorAll('.field')].find(field => field.firstChild.textContent === arguments[0])",
                        name))
                .click();
    }

    /** Clicks the first row of the ladder that holds these words. */
    void clickRow(String words) {
        click("#"
                + script(
                        "const row = [...document.querySelectorAll('.row:not([hidden])')].find(row => row.textContent.includes(arguments[0]));"
                                + "row.scrollIntoView({block: 'center'}); return row.id",
                        words));
    }

    void press(CharSequence... keys) {
        new Actions(driver).sendKeys(keys).perform();
        settle();
    }

    /** The text of each element that is laid out. */
    List<String> texts(String selector) {
        return ((List<?>) script(
                        "return [...document.querySelectorAll(arguments[0])].filter(e => e.checkVisibility()).map(e => e.textContent)",
                        selector))
                .stream().map(String::valueOf).toList();
    }

    String text(String selector) {
        return String.join("", texts(selector));
    }

    Object script(String body, Object... arguments) {
        return driver.executeScript(body, arguments);
    }

    /** Of the page itself. A window cannot be made as narrow as a phone. */
    void resize(int width, int height) {
        driver.executeCdpCommand(
                "Emulation.setDeviceMetricsOverride",
                Map.of("width", width, "height", height, "deviceScaleFactor", 1, "mobile", false));
    }

    /** Opens the present address afresh, as someone does who is sent the link. */
    void followOwnLink() {
        String link = driver.getCurrentUrl();
        driver.get("about:blank");
        driver.get(link);
        settle();
    }

    void back() {
        driver.executeAsyncScript("addEventListener('popstate', () => arguments[0](), {once: true}); history.back()");
        settle();
    }

    /** Types over what an input holds, and returns what it holds then. */
    String type(String selector, CharSequence keys) {
        WebElement input = driver.findElement(By.cssSelector(selector));
        input.sendKeys(Keys.chord(Keys.CONTROL, "a"), keys);
        return input.getDomProperty("value");
    }

    /** An error in the page's script, or anything that its policy kept it from loading, would be logged. */
    void assertNothingLogged() {
        assertThat(driver.manage().logs().get(LogType.BROWSER).getAll()).isEmpty();
    }

    @Override
    public void close() {
        driver.quit();
    }

    /** Waits until the page has unpacked what it is to show. */
    private void settle() {
        driver.executeAsyncScript("""
                const look = () => document.body.ariaBusy === 'false' && arguments[0]();
                new MutationObserver(look).observe(document.body, {attributes: true});
                look();""");
    }

    private static File onPath(String program) {
        Fixtures.requireProgram(program);
        return Pattern.compile(File.pathSeparator)
                .splitAsStream(System.getenv("PATH"))
                .map(folder -> Path.of(folder, program))
                .filter(Files::isExecutable)
                .findFirst()
                .orElseThrow()
                .toFile();
    }
}
