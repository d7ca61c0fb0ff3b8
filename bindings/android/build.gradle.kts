plugins { id("com.android.library") }

val checkout = projectDir.resolve("../..")
val targets = mapOf(
    "arm64-v8a" to "aarch64-linux-android",
    "armeabi-v7a" to "armv7-linux-androideabi",
    "x86_64" to "x86_64-linux-android",
)

// Cargo knows when there is nothing to do, so this declares no inputs.
val cargoBuild by tasks.registering(Exec::class) {
    // Android Studio may not have the shell's PATH.
    val installed = File(System.getProperty("user.home"), ".cargo/bin/cargo")
    workingDir = checkout
    commandLine(if (installed.exists()) installed.path else "cargo", "build", "--profile=android")
    args("--package=unfalter-jni", "--target-dir=build/cargo")
    args(targets.values.map { "--target=$it" })
}

val nativeLibraries = layout.buildDirectory.dir("native")
val copyNativeLibraries by tasks.registering(Sync::class) {
    dependsOn(cargoBuild)
    for ((abi, target) in targets) {
        from(checkout.resolve("build/cargo/$target/android/libunfalter_jni.so")) { into(abi) }
    }
    into(nativeLibraries)
}
tasks.named("preBuild") { dependsOn(copyNativeLibraries) }

android {
    namespace = "dev.unfalter"
    compileSdk = 36
    defaultConfig {
        minSdk = 24
        consumerProguardFiles("keep-rules.pro")
    }
    sourceSets["main"].jniLibs.srcDir(nativeLibraries.get().asFile)
    // Cargo has stripped them, so no NDK is looked for.
    packaging.jniLibs.keepDebugSymbols += "**/*.so"
    // The tests need a desktop runtime, so they are run by `make java-test`.
    sourceSets["test"].java.setSrcDirs(emptyList<File>())
}

dependencies {
    compileOnly(property("litert") as String)
    compileOnly("org.jetbrains:annotations:13.0")
}
