/* Runs a scene in Bullet, with rotation locked and no friction.
 *   physics_bullet step|ray|move TICKS tree|axes < SCENE
 * The scene is "gravity G", then "body" and "query" lines with the numbers of scenes.lua. */
#include <btBulletDynamicsCommon.h>

#include <array>
#include <cstdio>
#include <cstdlib>
#include <ctime>
#include <iostream>
#include <map>
#include <string>
#include <vector>

namespace {

struct query {
    btVector3 from, to;
};

btVector3 read_vector() {
    double x = 0, y = 0, z = 0;
    std::cin >> x >> y >> z;
    return {btScalar(x), btScalar(y), btScalar(z)};
}

btCollisionShape *shape_for(btScalar radius, const btVector3 &size) {
    static std::map<std::array<btScalar, 4>, btCollisionShape *> shapes;
    btCollisionShape *&shape = shapes[{radius, size.x(), size.y(), size.z()}];
    if (!shape && radius > 0) shape = new btSphereShape(radius);
    if (!shape) shape = new btBoxShape(size / 2);
    return shape;
}

btRigidBody *read_body() {
    btScalar mass = 0, radius = 0, bounciness = 0;
    std::cin >> mass >> radius;
    btVector3 size = read_vector(), position = read_vector(), velocity = read_vector();
    std::cin >> bounciness;
    btRigidBody::btRigidBodyConstructionInfo info(mass, nullptr, shape_for(radius, size));
    info.m_startWorldTransform.setOrigin(position);
    info.m_friction = 0;
    info.m_restitution = bounciness;
    auto *body = new btRigidBody(info);
    body->setAngularFactor(0);
    body->setFlags(0); /* no gyroscopic force */
    body->setLinearVelocity(velocity);
    if (mass > 0 && bounciness > 0) body->setActivationState(DISABLE_DEACTIVATION);
    if (radius > 0 && velocity.length() / 60 > radius) {
        body->setCcdMotionThreshold(radius);
        body->setCcdSweptSphereRadius(radius);
    }
    return body;
}

template <typename Work> void print_time(int repeats, size_t count, Work work) {
    std::clock_t start = std::clock();
    for (int i = 0; i < repeats; i++) work();
    std::printf("microseconds %g\n",
                1e6 * double(std::clock() - start) / CLOCKS_PER_SEC / repeats / double(count));
}

bool ray(btCollisionWorld *world, const query &q) {
    btCollisionWorld::ClosestRayResultCallback result(q.from, q.to);
    world->rayTest(q.from, q.to, result);
    return result.hasHit();
}

bool sweep(btCollisionWorld *world, const query &q) {
    static const btCapsuleShapeZ capsule(0.4F, 1);
    btCollisionWorld::ClosestConvexResultCallback result(q.from, q.to);
    world->convexSweepTest(&capsule, btTransform(btQuaternion::getIdentity(), q.from),
                           btTransform(btQuaternion::getIdentity(), q.to), result);
    return result.hasHit();
}

void run_steps(btDiscreteDynamicsWorld *world, const std::vector<btRigidBody *> &bodies, int ticks) {
    print_time(ticks, 1, [&] { world->stepSimulation(btScalar(1) / 60, 0); });
    for (const btRigidBody *body : bodies) {
        const btVector3 &p = body->getWorldTransform().getOrigin(), &v = body->getLinearVelocity();
        std::printf("body %.9g %.9g %.9g %.9g %.9g %.9g\n", p.x(), p.y(), p.z(), v.x(), v.y(), v.z());
    }
}

} // namespace

int main(int count, char **arguments) {
    if (count != 4) return 2;
    std::string work = arguments[1], word;
    int ticks = std::atoi(arguments[2]);
    auto *tree = new btDbvtBroadphase;
    btBroadphaseInterface *broadphase = tree;
    if (arguments[3][0] == 'a')
        broadphase = new btAxisSweep3({-20, -20, -20}, {200, 200, 200}, 32000, nullptr, true);
    auto *configuration = new btDefaultCollisionConfiguration;
    auto *world = new btDiscreteDynamicsWorld(new btCollisionDispatcher(configuration), broadphase,
                                              new btSequentialImpulseConstraintSolver, configuration);
    world->setForceUpdateAllAabbs(false);
    world->getSolverInfo().m_restitutionVelocityThreshold = 0;

    std::vector<btRigidBody *> bodies;
    std::vector<query> queries;
    while (std::cin >> word) {
        if (word == "gravity") {
            world->setGravity(read_vector());
        } else if (word == "body") {
            bodies.push_back(read_body());
            world->addRigidBody(bodies.back());
        } else {
            btVector3 from = read_vector();
            queries.push_back({from, from + read_vector()});
        }
    }
    if (work == "step") return run_steps(world, bodies, ticks), 0;
    tree->optimize();
    int hits = 0;
    auto test = work == "ray" ? ray : sweep;
    print_time(ticks, queries.size(), [&] {
        for (const query &q : queries) hits += test(world, q);
    });
    std::printf("hits %d\n", hits / ticks);
    return 0;
}
