pluginManagement {
    repositories {
        mavenCentral()
        google()
    }
}
dependencyResolutionManagement {
    repositories {
        mavenCentral()
        google()
    }
}

rootProject.name = "unfalter"
include(":library", ":app")
project(":library").projectDir = file("../bindings/android")
