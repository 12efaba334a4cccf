#include "ui/shell/display.h"

#include <QIcon>
#include <QOffscreenSurface>
#include <QOpenGLContext>
#include <QOpenGLFunctions>
#include <array>
#include <cstdio>

#include "gpu/model/error.h"
#include "gpu/platform/conventions.h"
#include "ui/paint/packaged_fonts.h"
#include "ui/shell/theme.h"
#include "ui/wording/language.h"

namespace gridlens::ui {
namespace {

/// Qt's own complaints about missing plugins would only bury ours. `QT_DEBUG_PLUGINS` brings them back.
class QuietQt {
public:
    QuietQt() { silence(); }
    static void silence() {
        if (qEnvironmentVariableIsSet("QT_DEBUG_PLUGINS")) return;
        qInstallMessageHandler([](QtMsgType type, const QMessageLogContext&, const QString& message) {
            if (type == QtFatalMsg) std::fputs(qPrintable(message + '\n'), stderr);
        });
    }
    ~QuietQt() { qInstallMessageHandler(nullptr); }
    QuietQt(const QuietQt&) = delete;
    QuietQt& operator=(const QuietQt&) = delete;
};

std::unique_ptr<QCoreApplication> without_display;

void name_application() {
    QCoreApplication::setOrganizationName(QStringLiteral("gridlens"));
    QCoreApplication::setApplicationName(QStringLiteral("gridlens"));
}

std::unique_ptr<QApplication> make_application(std::string platforms) {
    // Qt keeps pointers to its arguments.
    static std::array<std::string, 3> texts;
    static std::array<char*, 4> arguments;
    static int count = 0;
    texts = {"gridlens", "-platform", std::move(platforms)};
    arguments = {texts[0].data(), texts[1].data(), texts[2].data(), nullptr};
    count = texts.size();
    const QuietQt quiet;
    auto application = std::make_unique<QApplication>(count, arguments.data());
    use_packaged_fonts();
    return application;
}

}  // namespace

void require_application() {
    if (QCoreApplication::instance() != nullptr) return;
    static std::string name = "gridlens";
    static std::array<char*, 2> arguments{name.data(), nullptr};
    static int count = 1;
    without_display = std::make_unique<QCoreApplication>(count, arguments.data());
    wording::use_language(wording::system_language());
}

void end_application() { without_display.reset(); }

std::unique_ptr<QApplication> start_hidden_application() {
    end_application();
    name_application();
    auto application = make_application(platform::conventions().hidden_plugin);
    // Without a display, Qt warns of each window feature that it lacks.
    QuietQt::silence();
    wording::use_language(wording::system_language());
    Theme().apply();
    return application;
}

std::unique_ptr<QApplication> start_application() {
    end_application();
    name_application();
    // Otherwise the canvas loses its context, and CUDA its interop buffer, whenever the canvas changes windows.
    QCoreApplication::setAttribute(Qt::AA_ShareOpenGLContexts);

    QSurfaceFormat format;
    format.setVersion(3, 3);
    format.setProfile(QSurfaceFormat::CoreProfile);
    // Otherwise a context that the driver has reset just goes on drawing nothing.
    format.setOption(QSurfaceFormat::ResetNotification);
    QSurfaceFormat::setDefaultFormat(format);

    // Qt tries these platforms in order and aborts if none starts. The last one always starts, so we can report the
    // problem ourselves.
    auto application = make_application(
        qEnvironmentVariable("QT_QPA_PLATFORM", QString::fromStdString(platform::conventions().window_plugins))
            .toStdString() +
        ";minimal");
    if (QGuiApplication::platformName() == u"minimal") {
        application.reset();
        require_application();
        throw Error(ErrorKind::NoDisplay);
    }
    QGuiApplication::setDesktopFileName(QStringLiteral("gridlens"));
    QGuiApplication::setWindowIcon(QIcon(QStringLiteral(":/desktop/gridlens.png")));
    wording::use_language(wording::system_language());
    return application;
}

QString require_opengl(const std::function<void()>& while_current) {
    const QuietQt quiet;
    QOpenGLContext context;
    if (!context.create() || context.isOpenGLES() || context.format().version() < std::pair(3, 3))
        throw Error(ErrorKind::NoOpenGl);
    QOffscreenSurface surface;
    surface.create();
    if (!context.makeCurrent(&surface)) throw Error(ErrorKind::NoOpenGl);
    if (while_current) while_current();
    const auto text = [&](GLenum name) {
        return QString::fromUtf8(reinterpret_cast<const char*>(context.functions()->glGetString(name)));
    };
    return text(GL_RENDERER) + QStringLiteral(", ") + text(GL_VERSION);
}

}  // namespace gridlens::ui
