plugins { id("com.android.application") }

val bundled = layout.buildDirectory.dir("bundled")
val copyAssets by tasks.registering(Sync::class) {
    from(rootDir.resolve("../runtime/unfalter/models")) {
        include("*.tflite")
        rename { if (it == "open.tflite") "default.tflite" else it }
    }
    from(rootDir.resolve("../corpora/unfalter_corpora/ami_excerpt.tsv"))
    from(rootDir.resolve("../NOTICE"))
    into(bundled)
}
tasks.named("preBuild") { dependsOn(copyAssets) }

android {
    namespace = "dev.unfalter.demo"
    compileSdk = 36
    defaultConfig {
        minSdk = 24
        targetSdk = 36
        versionCode = 1
        versionName = "0.1.0"
        // LiteRT also has 32-bit x86, where the core would be missing.
        ndk.abiFilters += listOf("arm64-v8a", "armeabi-v7a", "x86_64")
    }
    buildTypes["release"].apply {
        isMinifyEnabled = true
        proguardFile(getDefaultProguardFile("proguard-android-optimize.txt"))
    }
    sourceSets["main"].assets.srcDir(bundled.get().asFile)
    sourceSets["test"].java.setSrcDirs(emptyList<File>())
}

dependencies {
    implementation(project(":library"))
    implementation(property("litert") as String)
}
