plugins {
    id("com.android.application") version "8.7.3" apply false
    id("com.android.library") version "8.7.3" apply false
}

subprojects {
    tasks.withType<JavaCompile>().configureEach { options.compilerArgs.add("-Xlint:all,-options") }
}
