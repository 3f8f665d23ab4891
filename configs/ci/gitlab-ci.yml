# Runs a file of cases on a Testhand server's robots. Build the image from configs/docker/Dockerfile, and set
# TESTHAND_SERVER and a masked TESTHAND_TOKEN among the project's CI variables.
regression:
  image:
    name: $CI_REGISTRY_IMAGE/testhand
    entrypoint: [""]
  script:
    - testhand run tests/cases.xlsx --environment Staging --parallel 8
  artifacts:
    when: always
    paths: [testhand-results]
    reports:
      junit: testhand-results/junit.xml
