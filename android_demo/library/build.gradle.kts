plugins { id("com.android.library") }

// The word lists are the Python runtime's own file.
val lexicon = layout.buildDirectory.dir("lexicon")
val copyLexicon by tasks.registering(Sync::class) {
    from(rootDir.resolve("../runtime/unfalter/text/lexicon.txt")) { into("dev/unfalter") }
    into(lexicon)
}
tasks.named("preBuild") { dependsOn(copyLexicon) }

android {
    namespace = "dev.unfalter"
    compileSdk = 35
    defaultConfig {
        minSdk = 24
        consumerProguardFiles("keep-rules.pro")
    }
    sourceSets["main"].resources.srcDir(lexicon.get().asFile)
    // The tests need a desktop runtime, so they are run by `make java-test`.
    sourceSets["test"].java.setSrcDirs(emptyList<File>())
}

dependencies {
    api("com.google.ai.edge.litert:litert:1.4.0")
    compileOnly("org.jetbrains:annotations:13.0")
}
