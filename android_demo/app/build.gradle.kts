plugins { id("com.android.application") }

val bundled = layout.buildDirectory.dir("bundled")
val copyAssets by tasks.registering(Sync::class) {
    from(rootDir.resolve("../models/open-format-1.tflite")) { rename { "default.tflite" } }
    from(rootDir.resolve("../corpora/unfalter_corpora/ami_excerpt.tsv"))
    from(rootDir.resolve("../NOTICE"))
    into(bundled)
}
tasks.named("preBuild") { dependsOn(copyAssets) }

android {
    namespace = "dev.unfalter.demo"
    compileSdk = 35
    defaultConfig {
        minSdk = 24
        targetSdk = 35
        versionCode = 1
        versionName = "0.1.0"
    }
    sourceSets["main"].assets.srcDir(bundled.get().asFile)
    sourceSets["test"].java.setSrcDirs(emptyList<File>())
}

dependencies { implementation(project(":library")) }
